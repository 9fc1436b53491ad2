// The tests that can be made of terms. Each checks its operands' kinds, and throws a Mistake.
// A test of `player` holds if it holds for either side.
#pragma once

#include <compare>
#include <vector>

#include "query/condition.h"
#include "query/term.h"

namespace pgnkit::query {

/// Such as std::is_lt.
using Relation = bool (*)(std::strong_ordering);

Condition is_true(const Term& term);
Condition is_missing(const Term& term);
Condition equal(Term left, Term right);
Condition ordered(Term left, Relation relation, Term right);
/// `choices` are constants, and at least one.
Condition among(Term term, std::vector<Term> choices);
/// `pattern` is a constant in RE2's syntax, sought anywhere in the text and in any case.
Condition matching(const Term& term, const Term& pattern);

}  // namespace pgnkit::query
