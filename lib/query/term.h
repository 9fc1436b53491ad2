// A part of an expression that has a value: a constant, a field, or a calculation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "query/lexer.h"
#include "record/field.h"
#include "record/record.h"

namespace pgnkit::query {

/// Parsing and evaluating both recurse, so this bounds their stacks.
inline constexpr std::size_t max_depth = 100;
/// Throws past `max_depth`.
void check_depth(std::size_t depth, Span place);

/// Whole numbers and fractions mix freely, and a nested field is its JSON text.
enum class Kind : std::uint8_t { boolean, number, text, date };
/// "a number".
std::string_view name(Kind kind);

struct Term {
  using Getter = std::function<record::Value(record::Record&)>;

  Kind kind = Kind::text;
  Span span;
  std::vector<Getter> sides;  ///< one; for `player`, White's and Black's
  record::Needs needs = record::Needs::tags;
  std::size_t depth = 0;

  std::optional<record::Value> constant = {};  ///< its text lives as long as a copy of the getter
  std::string_view field = {};                 ///< the name, if the term is just a field
  bool adaptable = false;                      ///< a text that may stand for a number or a date
};

/// Of a number, a date or a text.
Term literal(const Word& word);
Term constant(Kind kind, record::Value value, Span span);

/// The term as one of that kind, or a Mistake.
Term adapted(Term term, Kind kind);

/// A number's value, exactly, in thousandths.
inline std::int64_t thousandths(const record::Value& number) {
  const auto* const whole = std::get_if<std::int64_t>(&number);
  return whole != nullptr ? *whole * 1000 : std::get<text::Thousandths>(number).count;
}

/// Works in thousandths.
using Formula = double (*)(double, double);
/// Missing if an operand is, or if the result is no number or too large to be exact.
Term calculated(Formula formula, Term left, Term right);
Term calculated(Formula formula, Term operand, Span whole);

}  // namespace pgnkit::query
