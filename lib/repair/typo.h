// How unlikely a slip of the pen or the finger is.
#pragma once

#include <string_view>

namespace pgnkit::repair {

/// Costs add up, like the negative logarithms of chances. This is that of one likely slip, such as the
/// neighbouring file. Every single slip costs less than any two.
inline constexpr int slip = 20;

/// Of the likeliest slips that turn `meant` into `written`; 0 if they are the same.
int typo_cost(std::string_view meant, std::string_view written);

}  // namespace pgnkit::repair
