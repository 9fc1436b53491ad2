#include "query/comparison.h"

#include <re2/re2.h>

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "query/vocabulary.h"
#include "text/names.h"

namespace pgnkit::query {
namespace {

using record::Record;
using record::Value;

/// Of two values of one kind.
std::strong_ordering order(const Value& a, const Value& b) {
  if (const auto* const text = std::get_if<std::string_view>(&a))
    return *text <=> std::get<std::string_view>(b);
  if (const auto* const date = std::get_if<pgn::Date>(&a)) return *date <=> std::get<pgn::Date>(b);
  if (const auto* const truth = std::get_if<bool>(&a)) return *truth <=> std::get<bool>(b);
  return thousandths(a) <=> thousandths(b);
}

bool precedes(const Value& a, const Value& b) { return order(a, b) < 0; }

/// `test` sees only values that are there.
template <typename Test>
Condition for_either_side(const Term& term, record::Needs needs, const Test& test) {
  std::vector<Condition> sides;
  sides.reserve(term.sides.size());
  for (const Term::Getter& get : term.sides) {
    sides.emplace_back(needs, [get, test](Record& record) -> std::optional<bool> {
      const Value value = get(record);
      if (record::is_missing(value)) return std::nullopt;
      return test(value, record);
    });
  }
  return sides.size() == 1 ? std::move(sides.front()) : Condition::any_of(std::move(sides));
}

/// Of two terms that are to be compared, the kind of the one that cannot give way.
Kind common_kind(const Term& left, const Term& right) {
  const bool right_decides = left.adaptable ? right.kind != Kind::boolean : left.constant && !right.constant;
  return right_decides && !right.adaptable ? right.kind : left.kind;
}

/// A value that the field never has is a slip, which would otherwise select nothing in silence.
void check_spelling(const Term& field, const Term& value) {
  const std::vector<std::string_view> known = possible_values(field.field);
  if (known.empty() || !value.constant || value.kind != Kind::text) return;
  const auto spelling = std::get<std::string_view>(*value.constant);
  if (std::ranges::count(known, spelling) != 0) return;
  if (pgn::is_placeholder(spelling) || spelling == "*")
    throw Mistake(value.span, fmt::format("write '{} is missing'", field.field));
  throw Mistake(value.span, text::unknown_name(field.field, spelling, known).what());
}

}  // namespace

Condition is_true(const Term& term) {
  if (term.kind != Kind::boolean)
    throw Mistake(term.span,
                  fmt::format("this is {}, not a test; compare it with something", name(term.kind)));
  return for_either_side(term, term.needs, [](const Value& value, Record&) { return std::get<bool>(value); });
}

Condition is_missing(const Term& term) {
  return {term.needs, [sides = term.sides](Record& record) {
            return std::ranges::any_of(
                sides, [&](const Term::Getter& get) { return record::is_missing(get(record)); });
          }};
}

Condition equal(Term left, Term right) {
  check_spelling(left, right);
  check_spelling(right, left);
  return ordered(std::move(left), [](std::strong_ordering order) { return order == 0; }, std::move(right));
}

Condition ordered(Term left, Relation relation, Term right) {
  const Kind kind = common_kind(left, right);
  left = adapted(std::move(left), kind);
  right = adapted(std::move(right), kind);
  std::vector<Condition> sides;
  sides.reserve(right.sides.size());
  for (const Term::Getter& get : right.sides) {
    sides.push_back(
        for_either_side(left, std::max(left.needs, right.needs),
                        [get, relation](const Value& value, Record& record) -> std::optional<bool> {
                          const Value other = get(record);
                          if (record::is_missing(other)) return std::nullopt;
                          return relation(order(value, other));
                        }));
  }
  return sides.size() == 1 ? std::move(sides.front()) : Condition::any_of(std::move(sides));
}

Condition among(Term term, std::vector<Term> choices) {
  struct Set {
    std::vector<Term> owners;  // of the texts
    std::vector<Value> sorted;
  };
  const Kind kind = common_kind(term, choices.front());
  term = adapted(std::move(term), kind);
  const auto set = std::make_shared<Set>();
  for (Term& choice : choices) {
    choice = adapted(std::move(choice), kind);
    if (!choice.constant) throw Mistake(choice.span, "a list holds only constants");
    set->sorted.push_back(*choice.constant);
    check_spelling(term, choice);
  }
  set->owners = std::move(choices);
  std::ranges::sort(set->sorted, precedes);
  return for_either_side(term, term.needs, [set](const Value& value, Record&) {
    return std::ranges::binary_search(set->sorted, value, precedes);
  });
}

Condition matching(const Term& term, const Term& pattern) {
  if (term.kind != Kind::text)
    throw Mistake(term.span, fmt::format("~ searches a text, but this is {}", name(term.kind)));
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  const auto regex = std::make_shared<const RE2>(std::string(quoted_text(pattern)), options);
  if (!regex->ok()) throw Mistake(pattern.span, "this is not a regular expression: " + regex->error());
  return for_either_side(term, term.needs, [regex](const Value& value, Record&) {
    return RE2::PartialMatch(std::get<std::string_view>(value), *regex);
  });
}

}  // namespace pgnkit::query
