#include "query/query.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "query/lexer.h"
#include "query/parser.h"
#include "text/encoding.h"
#include "text/lines.h"

namespace pgnkit::query {
namespace {

/// The message, the line at fault or a part of a long one, and carets under the place.
std::invalid_argument with_caret(const Mistake& mistake, std::string_view expression) {
  constexpr std::size_t context = 60;
  const std::size_t at = mistake.span.begin;
  const std::size_t line_begin = text::line_start(expression, at);
  const std::size_t line_end = text::line_end(expression, at);
  std::size_t begin = line_begin;
  while (at - begin > context) begin += text::first_character(expression.substr(begin)).length;

  const std::string before =
      (begin > line_begin ? "..." : "") + std::string(expression.substr(begin, at - begin));
  const std::string rest = text::shortened(expression.substr(at, line_end - at), context);
  const std::size_t width = text::display_width(std::string_view(rest).substr(0, mistake.span.end - at));
  return std::invalid_argument(fmt::format(
      "{}\n  {}\n  {}{}", text::printable(mistake.what()), text::printable(before + rest),
      std::string(text::display_width(before), ' '), std::string(std::max<std::size_t>(width, 1), '^')));
}

template <typename Parse>
auto explaining_mistakes(std::string_view typed, Parse parse) {
  const std::string expression = text::to_utf8(typed);
  try {
    return parse(expression);
  } catch (const Mistake& mistake) {
    throw with_caret(mistake, expression);
  }
}

}  // namespace

void Query::require(std::string_view expression) {
  all_.add(explaining_mistakes(expression, parse_condition));
}

std::vector<Key> parse_keys(std::string_view list) {
  std::vector<Key> keys;
  for (Term& term : explaining_mistakes(list, parse_values))
    keys.push_back({term.needs, std::move(term.sides)});
  return keys;
}

}  // namespace pgnkit::query
