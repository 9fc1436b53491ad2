// The ways in which the board alone ends a game.
#pragma once

#include <cstdint>
#include <string_view>

#include "chess/board.h"
#include "chess/position.h"

namespace pgnkit::chess {

enum class Ending : std::uint8_t { none, checkmate, stalemate, insufficient_material };

/// "checkmate", "stalemate", "insufficient-material", or nothing.
std::string_view name(Ending ending);

/// Whether material alone proves that `color` cannot mate, even with the opponent's help.
bool lacks_mating_material(const Board& board, Color color);
bool is_insufficient_material(const Board& board);

bool is_checkmate(const Position& position);
Ending ending_of(const Position& position);

}  // namespace pgnkit::chess
