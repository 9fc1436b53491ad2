#include "convert/json_split.h"

#include <algorithm>
#include <optional>

#include "archive/recognise.h"
#include "pgn/boundary.h"
#include "pgn/tag_syntax.h"
#include "pgn/typography.h"
#include "text/ascii.h"
#include "text/lines.h"

namespace pgnkit::convert {
namespace {

JsonRecord next_line(std::string_view text, std::size_t at) {
  at = pgn::skip_blanks(text, at);
  const std::size_t end = std::min(text.find('\n', at), text.size());
  return {text::trimmed(text.substr(at, end - at)), end < text.size()};
}

/// A string cannot hold a line end, so an unclosed one stops there.
std::size_t string_end(std::string_view text, std::size_t at) {
  for (; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
    at += static_cast<int>(text[at] == '\\');
  return at;
}

JsonRecord next_object(std::string_view text, std::size_t at) {
  while ((at = pgn::skip_blanks(text, at)) < text.size() &&
         std::string_view{"[],"}.find(text[at]) != std::string_view::npos)
    ++at;
  if (at == text.size() || text[at] != '{') return next_line(text, at);

  // Writers indent what is nested. So a brace that is indented just like the record's own starts the next
  // record, even if this one has lost its end.
  const std::size_t begin = at;
  constexpr std::size_t none = std::string_view::npos;
  const auto indentation = [&](std::size_t brace) {
    const std::size_t line = pgn::indented_from(text, brace).value_or(0);
    return line > 0 ? brace - line : none;
  };
  const bool flat = text.substr(begin).starts_with("{\n\"");
  const std::size_t own_indentation = flat ? none : begin == 0 ? 0 : indentation(begin);
  for (std::size_t depth = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = string_end(text, at + 1);
    } else if (text[at] == '{') {
      if (depth++ > 0 && own_indentation != none && indentation(at) == own_indentation) {
        return {text::trimmed(text.substr(begin, at - begin)), true};
      }
    } else if (text[at] == '}' && --depth == 0) {
      return {text.substr(begin, at + 1 - begin), true};
    }
  }
  return {text.substr(begin), false};
}

}  // namespace

JsonRecord next_json_record(std::string_view text, std::size_t at, From from) {
  return from == From::ndjson ? next_line(text, at) : next_object(text, at);
}

std::size_t JsonCutter::end_of_whole_records(std::string_view pending) const {
  if (from_ == From::ndjson) return pending.rfind('\n') + 1;
  std::size_t end = 0;
  for (JsonRecord record; (record = next_object(pending, end)).closed;) {
    end = record.text.data() + record.text.size() - pending.data();
  }
  return end;
}

JsonCutter::Cut JsonCutter::cut(std::string_view pending, bool at_end) {
  if (!recognised_) {
    if (pending.size() < archive::head_bytes && !at_end) return {};
    archive::refuse_non_text(pending.substr(0, archive::head_bytes), "JSON");
    const std::size_t first = pgn::skip_blanks(pending, 0);
    if (first < pending.size() && pgn::opens_quoted_tag(pending, first))
      throw batch::Refusal("this is not JSON, but PGN");
    recognised_ = true;
  }
  if (overflowing_) {
    const std::size_t line_end = pending.find('\n');
    overflowing_ = line_end == std::string_view::npos;
    return {overflowing_ ? pending.size() : line_end + 1, true};
  }
  if (at_end) return {pending.size()};
  if (pending.size() < next_try_) return {};

  const std::size_t end = end_of_whole_records(pending);
  // Looking again at each block would take quadratic time on a long record.
  next_try_ = end != 0 ? 0 : std::min(2 * pending.size(), max_record_bytes + archive::head_bytes);
  if (end != 0 || pending.size() < max_record_bytes + archive::head_bytes) return {end};
  if (from_ == From::json)
    throw batch::Refusal(fmt::format("a record is longer than {} MiB", max_record_bytes >> 20));
  overflowing_ = true;
  next_try_ = 0;
  return {pending.size()};
}

}  // namespace pgnkit::convert
