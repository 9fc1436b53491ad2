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

/// A pawn that captures straight ahead, or steps aside onto an empty square.
inline bool is_against_pawn_gait(Move move) {
  return (move.role == pawn) & ((file_of(move.from) != file_of(move.to)) != move.is_capture());
}

/// The move of one of the possible movers, if its way is clear and a pawn's own rules allow it.
/// It may still leave the king in check.
std::optional<Move> pseudo_legal_move(const Position& position, Square from, San san);

/// The quick way for all but one move in thirty. True if the text names a legal move of kind
/// `Move::normal` that just one piece can make; false says nothing.
inline bool resolve_routine(const Position& position, San san, Move& move) {
  Bitboard movers = possible_movers(position, san);
  if (movers.several()) [[unlikely]] {
    for (const Square from : movers) movers -= Bitboard{from}.only_if(!way_is_clear(position, from, san.to));
    if (movers.several()) return false;
  }
  if (movers.empty() || san.form != San::plain || san.promotion != no_role) return false;
  move = {movers.first(), san.to, san.role, position.board().role_on(san.to), no_role, Move::normal};
  // A pawn on a last rank would have to promote.
  if (is_against_pawn_gait(move) | ((san.role == pawn) & back_ranks.contains(san.to))) return false;
  return way_is_clear(position, move.from, move.to) && !position.exposes_king(move);
}

/// Says in plain SAN what coordinates mean on this board: "g1f3" is "Ng1f3", and "e1g1" is "O-O".
San in_context(const Position& position, San san);

/// Every legal move that the text fits. A pass fits when not in check.
std::vector<Move> moves_fitting(const Position& position, San san);

/// The one legal move that `san` names; nothing if there is none or several. Never allocates.
std::optional<Move> resolve(const Position& position, San san);

}  // namespace pgnkit::chess
