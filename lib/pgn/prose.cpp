#include "pgn/prose.h"

#include <algorithm>

#include "pgn/boundary.h"
#include "pgn/spelling.h"
#include "pgn/tag_syntax.h"
#include "pgn/typography.h"
#include "text/ascii.h"
#include "text/lines.h"

namespace pgnkit::pgn {
namespace {

bool ends_with_result(std::string_view line) {
  line = text::trimmed(line);
  return parse_result(line.substr(line.rfind(' ') + 1)).has_value();
}

}  // namespace

bool opens_bare_moves(std::string_view text, std::size_t at, const PieceLetters& letters) {
  const Lexeme first = read_word(text.substr(at), letters);
  if (first.kind != Lexeme::move || first.san.form == chess::San::null) return false;
  const std::size_t next = skip_blanks_in_line(text, at + first.length);
  const std::string_view second = first_word(text.substr(next, 64));
  return second.empty() || resembles_move(second) ||
         read_word(text.substr(next), letters).kind != Lexeme::unknown;
}

std::optional<std::size_t> find_game_in_line(std::string_view text, std::size_t at) {
  const std::string_view line = text.substr(at, prose_end(text, at) - at);
  const bool opens_numbered = line.starts_with("1.");
  if (!opens_numbered && !ends_with_result(line)) return std::nullopt;
  // A caption is short, which also keeps a long line from being searched again and again.
  for (std::size_t space = 0; (space = line.find(' ', space + 1)) < 256;) {
    const auto move = numbered_move_at(line, space + 1);
    if (move && move->number == (opens_numbered ? 2 : 1)) return opens_numbered ? at : at + space + 1;
  }
  return std::nullopt;
}

bool semicolon_hides_moves(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at + 1, text::line_end(text, at) - at - 1);
  const bool touches_word = at > 0 && !text::is_space(text[at - 1]);
  return numbered_move_at(rest, skip_blanks(rest, 0)) && (touches_word || ends_with_result(rest));
}

AfterProse look_past_prose(std::string_view text, std::size_t at) {
  const std::size_t horizon = at + 4096;
  for (; at < horizon; at = skip_blanks(text, at)) {
    if (at == text.size() || opens_quoted_tag(text, at)) return AfterProse::new_game;
    if (const auto move = numbered_move_at(text, at); move && move->number == 1 && indented_from(text, at)) {
      if (move->by_black) break;
      return is_candidate(text, at) ? AfterProse::new_game : AfterProse::move_one;
    }
    const std::string_view word = first_word(text.substr(at, 64));
    if (resembles_move(word) || (word != "*" && parse_result(word))) break;
    at += std::max<std::size_t>(word.size(), 1);
  }
  return AfterProse::not_prose;
}

std::size_t prose_end(std::string_view text, std::size_t at) {
  do {
    ++at;
  } while (at < text.size() && !text::is_line_end(text[at]) && !opens_quoted_tag(text, at));
  return at;
}

}  // namespace pgnkit::pgn
