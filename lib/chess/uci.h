// Moves as engines write them: "e2e4", "e7e8q", and "0000" for a pass.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "chess/move.h"
#include "chess/position.h"

namespace pgnkit::chess {

/// The legal move that `text` names. Castling may be "e1g1" or "e1h1".
std::optional<Move> parse_uci(const Position& position, std::string_view text);

/// Room for `write_uci`.
inline constexpr std::size_t uci_room = 5;
/// Writes without a terminator and returns the end. In Chess960 the king castles onto its rook.
char* write_uci(char* out, Move move, Variant variant);
std::string to_uci(Move move, Variant variant = Variant::standard);

}  // namespace pgnkit::chess
