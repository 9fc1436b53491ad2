// How far a position looks from a mate. This only orders the search, so no answer rests on it.
#pragma once

#include "chess/position.h"

namespace pgnkit::winnable {

/// In no particular unit; smaller is nearer.
int distance_to_mate(const chess::Position& position, chess::Color winner);

}  // namespace pgnkit::winnable
