// What the names in an expression stand for: the record's fields, `player`, and the functions.
#pragma once

#include <string_view>
#include <vector>

#include "query/lexer.h"
#include "query/term.h"

namespace pgnkit::query {

Term field_named(const Word& name);
/// `whole` runs from the name to the closing parenthesis.
Term call(const Word& name, std::vector<Term> arguments, Span whole);

/// Empty unless the field has only a few.
std::vector<std::string_view> possible_values(std::string_view field);

/// The content of a text constant, or a Mistake.
std::string_view quoted_text(const Term& term);

}  // namespace pgnkit::query
