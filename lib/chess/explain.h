// Why a written move names no legal move, or several. Free to be slow.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "chess/move.h"
#include "chess/position.h"
#include "chess/san.h"

namespace pgnkit::chess {

struct Explanation {
  std::string_view reason;  ///< a stable name such as "pinned"; see docs/findings.md
  std::string message;      ///< "the knight on c6 is pinned by the bishop on b5"
  std::string remedy;       ///< "write Nbd2 or Nfd2"; empty unless one is certain
};

inline constexpr std::string_view ambiguous_reason = "ambiguous";

/// For a `san` that `resolve` refuses. `history` holds the moves that led to the position, as far as
/// they are known; they tell a late en passant capture from a capture of nothing.
Explanation explain(const Position& position, San san, std::span<const Move> history = {});

}  // namespace pgnkit::chess
