// From a written move to the legal move that it names.
//
// No list of moves is made. The mover is sought backwards from the target square, and then only that
// one move is tested. Check and capture signs never decide anything (PGN standard, 8.2.3.5).
#pragma once

#include <optional>
#include <vector>

#include "chess/move.h"
#include "chess/position.h"
#include "chess/san.h"

namespace pgnkit::chess {

/// Our pieces that fit the text and could reach its target on an empty board.
inline Bitboard possible_movers(const Position& position, San san) {
  return origins(position.turn(), san.role, san.to) & position.ours(san.role) & san.origin.squares();
}

/// For one of the possible movers: nothing stands in between, and none of ours on the target.
inline bool way_is_clear(const Position& position, Square from, Square to) {
  return ((between(from, to) & position.board().occupied()) | (position.us() & to)).empty();
}

/// The move of one of the possible movers, if its way is clear and a pawn's own rules allow it.
/// It may still leave the king in check.
std::optional<Move> pseudo_legal_move(const Position& position, Square from, San san);

/// Whether the text alone shows that a move needs no rule beyond "the way is clear, and a capture
/// captures": it is no castling, promotion or pass, and a pawn has an "x" just when it leaves its file.
constexpr bool is_routine(San san) {
  if (san.form != San::plain || san.promotion != no_role || san.mark == Mark::mate) return false;
  return san.role != pawn || (!back_ranks.contains(san.to) && san.origin.has_file() &&
                              san.capture == (san.origin.file() != file_of(san.to)));
}

/// The quick way for a text that `is_routine`. True if just one piece has a clear way to make the move,
/// which may still leave its king in check; false says nothing.
inline bool find_routine_move(const Position& position, San san, Move& move) {
  Bitboard movers = possible_movers(position, san);
  if (movers.several()) [[unlikely]] {
    for (const Square from : movers) movers -= Bitboard{from}.only_if(!way_is_clear(position, from, san.to));
    if (movers.several()) return false;
  }
  if (movers.empty()) return false;
  move = {movers.first(), san.to, san.role, position.board().role_on(san.to), no_role, Move::normal};
  return move.is_capture() == san.capture && way_is_clear(position, move.from, move.to);
}

/// Says in plain SAN what coordinates mean on this board: "g1f3" is "Ng1f3", and "e1g1" is "O-O".
San in_context(const Position& position, San san);

/// Every legal move that the text fits. A pass fits when not in check.
std::vector<Move> moves_fitting(const Position& position, San san);

/// The one legal move that `san` names; nothing if there is none or several. Never allocates.
std::optional<Move> resolve(const Position& position, San san);

}  // namespace pgnkit::chess
