// The grammar of expressions. Both functions throw a Mistake.
//
//   condition  = all { "or" all }
//   all        = negation { "and" negation }
//   negation   = "not" negation | comparison
//   comparison = sum [ relation sum | ["not"] "in" list | "is" ["not"] "missing" ]
//   sum        = product { ("+" | "-") product }
//   product    = operand { ("*" | "/" | "%") operand }
//   operand    = "-" operand | constant | field | function list | "(" condition ")"
//   list       = "(" sum { "," sum } ")"
#pragma once

#include <string_view>
#include <vector>

#include "query/condition.h"
#include "query/term.h"

namespace pgnkit::query {

Condition parse_condition(std::string_view expression);
/// Sums with commas between.
std::vector<Term> parse_values(std::string_view list);

}  // namespace pgnkit::query
