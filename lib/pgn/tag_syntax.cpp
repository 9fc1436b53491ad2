#include "pgn/tag_syntax.h"

#include <algorithm>
#include <cstdint>

#include "pgn/boundary.h"
#include "pgn/typography.h"
#include "text/ascii.h"
#include "text/encoding.h"
#include "text/lines.h"

namespace pgnkit::pgn {
namespace {

using text::is_line_end;

bool is_quote(const Folded& character) { return character.plain == "\"" || character.plain == "'"; }

/// The length of the quotation mark at `at`, or 0.
std::size_t quote_length(std::string_view text, std::size_t at) {
  if (at >= text.size() || text::is_alphanumeric(text[at])) return 0;
  const Folded folded = fold(text.substr(at));
  return is_quote(folded) ? folded.length : 0;
}

struct Opening {
  std::size_t name;
  std::size_t name_end;
  std::size_t value;
  bool quoted;
};

std::size_t word_end(std::string_view text, std::size_t at) {
  for (;;) {
    while (at < text.size() && text::is_alphanumeric(text[at])) ++at;
    if (at >= text.size() || static_cast<unsigned char>(text[at]) <= ' ' ||
        text::is_among<'[', ']', '{', '}'>(text[at]))
      return at;
    const Folded next = fold(text.substr(at));
    if (is_quote(next) || next.plain == " ") return at;
    at += next.length;
  }
}

std::optional<Opening> read_opening(std::string_view whole, std::size_t bracket) {
  // Offsets within a name must fit Tag's narrow fields.
  const std::string_view text = whole.substr(0, bracket + longest_tag_name + 16);
  const std::size_t name = skip_blanks_in_line(text, bracket + 1);
  // The limit holds in UTF-8, so that a name that was read can be written and read again.
  const auto is_too_long = [&](std::size_t end) {
    return end - name > longest_tag_name / 3 &&
           text::to_utf8(text.substr(name, end - name)).size() > longest_tag_name;
  };
  if (name >= text.size() || !text::is_letter(text[name])) return std::nullopt;
  const std::size_t name_end = word_end(text, name);
  if ((name_end == text.size() && text.size() < whole.size()) || is_too_long(name_end)) return std::nullopt;

  std::size_t bare_end = name_end;  // without the sign in "Event:" or "Event="
  while (text::is_among<':', '='>(text[bare_end - 1])) --bare_end;
  const std::size_t next = skip_blanks(text, name_end);
  if (const std::size_t quote = quote_length(text, next)) return Opening{name, bare_end, next + quote, true};
  // A name of two words, as in [White Elo "2000"].
  const std::size_t second = skip_blanks_in_line(text, name_end);
  const std::size_t second_end =
      text.find('"', second) != std::string_view::npos ? word_end(text, second) : second;
  if (second_end > second && !is_too_long(second_end) && text.substr(second_end).starts_with(" \"")) {
    return Opening{name, second_end, second_end + 2, true};
  }
  return Opening{name, bare_end, second, false};
}

struct Closing {
  std::size_t value_end;
  std::size_t end;
};

std::optional<Closing> closes_at(std::string_view text, std::size_t at) {
  const std::size_t quote = quote_length(text, at);
  const std::size_t bracket = quote != 0 ? skip_blanks(text, at + quote) : text.size();
  return bracket < text.size() && text[bracket] == ']' ? std::optional{Closing{at, bracket + 1}}
                                                       : std::nullopt;
}

std::optional<Closing> close_as_the_standard_says(std::string_view text, std::size_t at) {
  for (; at < text.size() && !is_line_end(text[at]); ++at) {
    if (text[at] == '"') {
      const std::size_t next = skip_blanks_in_line(text, at + 1);
      const bool bracket_lost = next < text.size() && opens_quoted_tag(text, next);
      return bracket_lost ? Closing{at, at + 1} : closes_at(text, at);
    }
    if (text[at] == '\\' && at + 1 < text.size() && !is_line_end(text[at + 1])) ++at;
  }
  return std::nullopt;
}

/// Bare quotes inside the value, a last backslash, or quotes of another style.
std::optional<Closing> close_at_first_quote_and_bracket(std::string_view text, std::size_t at) {
  for (; at < text.size() && !is_line_end(text[at]); ++at) {
    if (text::is_alphanumeric(text[at]) || text::is_among<' ', '.', ','>(text[at])) continue;
    if (const auto closing = closes_at(text, at)) return closing;
    at += fold(text.substr(at)).length - 1;
  }
  return std::nullopt;
}

/// The line lacks its quote or its bracket, or the value was wrapped.
std::optional<Closing> close_with_the_line(std::string_view text, std::size_t value) {
  const std::size_t line_end = text::line_end(text, value);
  std::size_t end = line_end;
  while (end > value && text::is_space(text[end - 1])) --end;
  if (end > value && text[end - 1] == ']') return Closing{end - 1, end};
  if (line_end == text.size()) return std::nullopt;
  if (end > value && text[end - 1] == '"') return Closing{end - 1, end};

  const std::size_t next = line_end + (text.substr(line_end).starts_with("\r\n") ? 2 : 1);
  const std::string_view next_line = text.substr(next, text::line_end(text, next) - next);
  const bool continues = next_line.find('[') == std::string_view::npos &&
                         text::trimmed(next_line).ends_with("\"]") &&
                         !is_candidate(text, skip_blanks_in_line(text, next));
  return continues ? close_at_first_quote_and_bracket(text, next) : std::nullopt;
}

std::optional<Closing> close_unquoted(std::string_view text, std::size_t value) {
  std::size_t bracket = value;
  while (bracket < text.size() && text[bracket] != ']' && !is_line_end(text[bracket])) ++bracket;
  if (bracket == text.size() || text[bracket] != ']') return std::nullopt;
  std::size_t end = bracket;
  while (end > value && (text::is_space(text[end - 1]) || text[end - 1] == '"')) --end;
  return Closing{end, bracket + 1};
}

}  // namespace

bool opens_quoted_tag(std::string_view text, std::size_t at) {
  const auto opening = text[at] == '[' ? read_opening(text, at) : std::nullopt;
  return opening && opening->quoted;
}

std::optional<TagName> name_after_bracket(std::string_view text, std::size_t at) {
  const auto opening = read_opening(text, at);
  if (!opening) return std::nullopt;
  return identify_tag(text.substr(opening->name, opening->name_end - opening->name)).name;
}

std::optional<Tag> read_tag(std::string_view text, std::size_t at) {
  const auto opening = read_opening(text, at);
  if (!opening) return std::nullopt;
  const std::size_t value = opening->value;
  std::optional<Closing> closing;
  if (opening->quoted) {
    if (text[value - 1] == '"') closing = close_as_the_standard_says(text, value);
    if (!closing) closing = close_at_first_quote_and_bracket(text, value);
    if (!closing) closing = close_with_the_line(text, value);
  } else {
    closing = close_unquoted(text, value);
  }
  if (!closing) return std::nullopt;

  const std::string_view name = text.substr(opening->name, opening->name_end - opening->name);
  const std::string_view raw = text.substr(value, closing->value_end - value);
  return Tag{static_cast<std::uint32_t>(at),
             static_cast<std::uint32_t>(closing->end),
             static_cast<std::uint32_t>(value),
             static_cast<std::uint32_t>(raw.size()),
             static_cast<std::uint8_t>(opening->name - at),
             static_cast<std::uint8_t>(name.size()),
             identify_tag(name).name,
             std::ranges::none_of(raw, text::is_among<'\\', '\r', '\n'>),
             false};
}

}  // namespace pgnkit::pgn
