// Proofs that need no search: wherever the men might go, they cannot form a mate.
#pragma once

#include "chess/position.h"

namespace pgnkit::winnable {

/// True only if `side` can never mate. Takes a few microseconds.
bool is_shut_out(const chess::Position& position, chess::Color side);

/// Whether a second look is worth its time after this move. Most moves can be taken back, and leave
/// each man the same reach.
inline bool narrows_reach(const chess::Position& position, chess::Move move) {
  return move.is_zeroing() || position.passed_square().any() ||
         (move.role == chess::king && position.in_check());
}

}  // namespace pgnkit::winnable
