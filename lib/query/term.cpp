#include "query/term.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "pgn/tag_values.h"
#include "text/ascii.h"

namespace pgnkit::query {
namespace {

using record::Record;
using record::Value;

Value exact_number(double in_thousandths) {
  constexpr double largest_exact = 0x1p53;
  return std::abs(in_thousandths) <= largest_exact ? Value{text::Thousandths{std::llround(in_thousandths)}}
                                                   : Value{};
}

Value read_number(std::string_view text) {
  text = text::trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);  // as in WhiteRatingDiff
  double number = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  return error == std::errc{} && end == text.data() + text.size() ? exact_number(number * 1000) : Value{};
}

Value read_date(std::string_view text) {
  const pgn::Date date = pgn::parse_date(text).value_or(pgn::Date{});
  return date.year != 0 && date.month != 0 && date.day != 0 ? Value{date} : Value{};
}

Term date_constant(std::string_view spelling, Span span) {
  const Value date = read_date(spelling);
  if (record::is_missing(date))
    throw Mistake(span,
                  "this is not a day of the calendar, such as 2024-03-09; for less, use year and month");
  return constant(Kind::date, date, span);
}

Term number_constant(std::string_view spelling, Span span) {
  const Value number = read_number(spelling);
  if (record::is_missing(number)) throw Mistake(span, "this number is too large");
  if (const std::size_t point = spelling.find('.'); point < spelling.size() && spelling.size() - point > 4)
    throw Mistake(span, "a number has at most three decimals");
  return constant(Kind::number, number, span);
}

Mistake wrong_kind(const Term& term, Kind wanted) {
  std::string_view advice;
  if (wanted == Kind::date) advice = "; write a day as 2024-03-09, or use year and month";
  if (wanted == Kind::text && term.constant) advice = "; put it in quotes";
  if (wanted == Kind::number && term.kind == Kind::text && term.constant) advice = "; leave out the quotes";
  return {term.span, fmt::format("expected {}, but this is {}{}", name(wanted), name(term.kind), advice)};
}

}  // namespace

void check_depth(std::size_t depth, Span place) {
  if (depth > max_depth)
    throw Mistake(place, fmt::format("the expression nests more than {} deep", max_depth));
}

std::string_view name(Kind kind) {
  constexpr auto names = std::to_array<std::string_view>({"true or false", "a number", "a text", "a date"});
  return names[static_cast<std::size_t>(kind)];
}

Term constant(Kind kind, Value value, Span span) {
  return {.kind = kind, .span = span, .sides = {[value](Record&) { return value; }}, .constant = value};
}

Term literal(const Word& word) {
  if (word.kind == Word::Kind::number) return number_constant(word.spelling, word.span);
  if (word.kind == Word::Kind::date) return date_constant(word.spelling, word.span);
  const auto content = std::make_shared<const std::string>(word.spelling);
  return {.kind = Kind::text,
          .span = word.span,
          .sides = {[content](Record&) { return Value{std::string_view(*content)}; }},
          .constant = Value{std::string_view(*content)}};
}

Term adapted(Term term, Kind kind) {
  if (term.kind == kind) return term;
  if (kind == Kind::date && term.kind == Kind::text && term.constant)
    return date_constant(std::get<std::string_view>(*term.constant), term.span);
  if (!term.adaptable || kind == Kind::boolean) throw wrong_kind(term, kind);

  Term::Getter converted = [get = std::move(term.sides.front()),
                            read = kind == Kind::number ? read_number : read_date](Record& record) {
    const Value value = get(record);
    return record::is_missing(value) ? value : read(std::get<std::string_view>(value));
  };
  return {.kind = kind, .span = term.span, .sides = {std::move(converted)}, .needs = term.needs};
}

Term calculated(Formula formula, Term left, Term right) {
  left = adapted(std::move(left), Kind::number);
  right = adapted(std::move(right), Kind::number);
  const Span span = left.span.through(right.span);
  const auto apply = [formula](const Value& a, const Value& b) {
    if (record::is_missing(a) || record::is_missing(b)) return Value{};
    return exact_number(formula(static_cast<double>(thousandths(a)), static_cast<double>(thousandths(b))));
  };
  if (left.constant && right.constant) {
    const Value result = apply(*left.constant, *right.constant);
    if (record::is_missing(result)) throw Mistake(span, "this divides by zero or is too large");
    return constant(Kind::number, result, span);
  }

  Term result{.kind = Kind::number,
              .span = span,
              .sides = {},
              .needs = std::max(left.needs, right.needs),
              .depth = std::max(left.depth, right.depth) + 1};
  check_depth(result.depth, right.span);
  result.sides.emplace_back([apply, a = std::move(left.sides.front()), b = std::move(right.sides.front())](
                                Record& record) { return apply(a(record), b(record)); });
  return result;
}

Term calculated(Formula formula, Term operand, Span whole) {
  Term result = calculated(formula, std::move(operand), constant(Kind::number, std::int64_t{0}, whole));
  result.span = whole;
  return result;
}

}  // namespace pgnkit::query
