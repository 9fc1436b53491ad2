// The draws that depend on a game's history: repetition (FIDE 9.2, 9.6.1) and the counts of moves
// without a capture or pawn move (9.3, 9.6.2).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "chess/move.h"
#include "chess/position.h"

namespace pgnkit::chess {

/// Plies count from 1, and "after ply 0" is the start position.
struct Draws {
  /// The plies after which the first position to stand three times, or five times, stood.
  std::optional<std::array<std::uint32_t, 3>> threefold;
  std::optional<std::array<std::uint32_t, 5>> fivefold;
  std::optional<std::uint32_t> fifty_ply;
  std::optional<std::uint32_t> seventyfive_ply;

  std::optional<std::uint32_t> threefold_ply() const {
    return threefold ? std::optional{threefold->back()} : std::nullopt;
  }
  std::optional<std::uint32_t> fivefold_ply() const {
    return fivefold ? std::optional{fivefold->back()} : std::nullopt;
  }
  /// The longer kinds imply the shorter.
  bool any() const { return threefold || fifty_ply; }
};

/// When each draw first held in a series of legal moves. Exact, and O(n log n) at worst.
Draws find_draws(const Position& start, std::span<const Move> moves);

}  // namespace pgnkit::chess
