// The walk's inner loop. It plays the moves that need no special rule and earn no
// finding, and leaves every other token to the walk.
#pragma once

#include <cstdint>

#include "chess/position.h"
#include "pgn/token.h"
#include "replay/verdict.h"

namespace pgnkit::replay {

/// The `Ply` that belongs to each of a game's tokens. Empty when moves are not to be spelt.
struct PlySlots {
  const pgn::Token* tokens = nullptr;
  Ply* plies = nullptr;

  explicit operator bool() const { return plies != nullptr; }
  Ply& operator[](const pgn::Token* token) const { return plies[token - tokens]; }
};

enum class Step : std::uint8_t {
  played,
  refused,
  misplayed,  ///< the fault showed only on the board, so the position is spoilt
};

/// Moves `next` to the first token that needs a closer look, and `moves` past those played. It spells a
/// mate as a check.
Step play_routine_tokens(const pgn::Token*& next, const pgn::Token* end, chess::Position& position,
                         chess::Move*& moves, PlySlots plies);

}  // namespace pgnkit::replay
