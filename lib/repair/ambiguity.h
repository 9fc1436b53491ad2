// Settles ambiguous moves by what follows them.
#pragma once

#include <vector>

#include "chess/san.h"
#include "repair/line.h"

namespace pgnkit::repair {

struct Choice {
  const pgn::Token* word;
  chess::San san;
};

/// The meaning of each ambiguous move, if there is exactly one way to play the line to its end.
/// Otherwise, or if the budget does not last to prove it, nothing.
std::vector<Choice> only_way_through(const Line& line, Budget& budget);

}  // namespace pgnkit::repair
