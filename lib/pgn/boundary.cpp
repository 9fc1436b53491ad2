#include "pgn/boundary.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "pgn/scan.h"
#include "pgn/spelling.h"
#include "pgn/tag_syntax.h"
#include "pgn/typography.h"
#include "text/ascii.h"
#include "text/lines.h"

namespace pgnkit::pgn {
namespace {

std::optional<std::size_t> find_last(std::string_view text, std::size_t begin, std::size_t end, char wanted) {
  const void* const found = begin < end ? memrchr(text.data() + begin, wanted, end - begin) : nullptr;
  if (found == nullptr) return std::nullopt;
  return static_cast<const char*>(found) - text.data();
}

/// The line before the one that starts at `line`, without its line end.
std::string_view line_before(std::string_view text, std::size_t line) {
  const std::size_t end = line - (text.substr(0, line).ends_with("\r\n") ? 2 : 1);
  const std::size_t start = text::line_start(text, end);
  return text.substr(start, end - start);
}

std::string_view content(std::string_view line) { return text::trimmed(line.substr(skip_blanks(line, 0))); }

/// Also a broken tag, but not a whole game on one line, nor a wrapped "[%clk".
bool is_tag_line(std::string_view line) {
  if (line.ends_with("\"]")) return true;
  const std::size_t name = skip_blanks(line, 1);
  const bool opens = line[0] == '[' && name < line.size() && text::is_letter(line[name]);
  return opens && (line.ends_with(']') || std::ranges::none_of(line, text::is_among<']', '{'>));
}

bool ends_in_result(std::string_view line) {
  constexpr std::array<std::string_view, 4> results{"1-0", "0-1", "1/2", "*"};
  // A tag or a comment may end that way too, ahead of the game's own moves.
  if (line.find("\"]") != std::string_view::npos || line.find(';') != std::string_view::npos) return false;
  return std::ranges::any_of(results, [&](std::string_view result) { return line.ends_with(result); });
}

}  // namespace

bool follows_blank_line(std::string_view text, std::size_t line) {
  if (line == 0) return false;
  return indented_from(text, line - (text.substr(0, line).ends_with("\r\n") ? 2 : 1)).has_value();
}

std::optional<NumberedMove> numbered_move_at(std::string_view text, std::size_t at) {
  text = text.substr(at, 64);
  unsigned number = 0;
  const auto [digits_end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  const auto digits = static_cast<std::size_t>(digits_end - text.data());
  std::size_t dots = 0;
  for (at = digits; at < text.size();) {
    const Folded next = fold(text.substr(at));
    const bool stands_for_dot =
        at == digits && (next.plain == ")" || next.plain == ":" || text.substr(at).starts_with("- "));
    if (next.plain != " " && !stands_for_dot && !next.plain.starts_with('.')) break;
    if (next.plain.starts_with('.')) dots += next.plain.size();
    at += next.length;
  }
  if (at == digits || text.substr(at).starts_with('[') || !resembles_move(first_word(text.substr(at))))
    return std::nullopt;
  return NumberedMove{number, dots > 1};
}

bool is_candidate(std::string_view text, std::size_t at) {
  const std::optional<std::size_t> own_line = indented_from(text, at);
  if (!own_line) return false;
  const bool is_tag = opens_quoted_tag(text, at);
  if (!is_tag) {
    const auto move = text[at] == '1' ? numbered_move_at(text, at) : std::nullopt;
    if (!move || move->number != 1 || move->by_black) return false;
  }
  bool after_blank = false;
  for (std::size_t line = *own_line; line > 0;) {
    const std::string_view whole = line_before(text, line);
    const std::string_view before = content(whole);
    line = whole.data() - text.data();
    after_blank |= before.empty();
    if (before.empty() || whole.front() == '%' || before.front() == ';') continue;
    if (!is_tag) return ends_in_result(before);
    return !is_tag_line(before) && (after_blank || name_after_bracket(text, at) == TagName::event);
  }
  return false;
}

bool AnchorFinder::is_anchor(std::size_t at) {
  if (!is_candidate(text_, at)) return false;
  if (at < clear_begin_) {
    const std::size_t brace = at + find_brace(text_.substr(at, clear_begin_ - at));
    if (brace < clear_begin_) clear_end_ = brace;
  } else if (at > clear_end_) {
    clear_end_ = at;
  }
  clear_begin_ = at;
  const std::size_t horizon = std::min(text_.size(), at + anchor_lookahead);
  if (clear_end_ < horizon) clear_end_ += find_brace(text_.substr(clear_end_, horizon - clear_end_));
  return clear_end_ >= horizon || text_[clear_end_] == '{';
}

std::optional<std::size_t> AnchorFinder::first(std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < end; ++at) {
    if ((text_[at] == '[' || text_[at] == '1') && is_anchor(at)) return indented_from(text_, at);
  }
  return std::nullopt;
}

std::optional<std::size_t> AnchorFinder::last(std::size_t begin, std::size_t end) {
  for (const char opener : {'[', '1'}) {
    for (auto at = find_last(text_, begin, end, opener); at; at = find_last(text_, begin, *at, opener)) {
      if (is_anchor(*at)) return indented_from(text_, *at);
    }
  }
  return std::nullopt;
}

std::size_t AnchorFinder::decided_until() const {
  const std::size_t by_distance = text_.size() - std::min(text_.size(), anchor_lookahead);
  // A candidate's own line must be whole too.
  const std::size_t whole_lines = text_.size() - std::min(text_.size(), 2 * longest_tag_name);
  return find_last(text_, by_distance, whole_lines, '{').value_or(by_distance);
}

}  // namespace pgnkit::pgn
