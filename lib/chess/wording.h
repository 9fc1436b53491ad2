// Pieces and positions in a player's words.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "chess/board.h"

namespace pgnkit::chess {

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items, std::string_view conjunction = "and");

/// "the rook on e1 and the knight on f6".
std::string describe(const Board& board, Bitboard pieces);

/// "12." for White's twelfth move and "12..." for Black's. See Position::plies_since_move_one.
std::string move_label(std::uint32_t plies_since_move_one);

/// Nine lines of text, seen from White's side, each led by `indent`.
std::string diagram(const Board& board, std::string_view indent = "");

}  // namespace pgnkit::chess
