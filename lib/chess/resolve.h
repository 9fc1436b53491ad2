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

/// The move of one of the possible movers, if its way is clear and a pawn's own rules allow it.
/// It may still leave the king in check.
inline std::optional<Move> pseudo_legal_move(const Position& position, Square from, San san) {
  const Board& board = position.board();
  if (((between(from, san.to) & board.occupied()) | (position.us() & san.to)).any()) return std::nullopt;

  Move move{from, san.to, san.role, board.role_on(san.to), no_role, Move::normal};
  const bool is_pawn = san.role == pawn;
  const bool wrong_gait = (file_of(from) != file_of(san.to)) != move.is_capture();
  const bool must_promote = is_pawn & back_ranks.contains(san.to);
  if ((is_pawn & wrong_gait) | must_promote | (san.promotion != no_role)) [[unlikely]] {
    if (must_promote) {
      if (wrong_gait || san.promotion < knight || san.promotion > queen) return std::nullopt;
      move.promotion = san.promotion;
      move.kind = Move::promoting;
    } else {
      if (san.promotion != no_role || !position.passed_square().contains(san.to)) return std::nullopt;
      move = Move::capture_en_passant(from, san.to);
    }
  }
  return move;
}

inline std::optional<Move> legal_move_from(const Position& position, Square from, San san) {
  const std::optional<Move> move = pseudo_legal_move(position, from, san);
  if (!move || position.king_attackers_after(*move).any()) [[unlikely]]
    return std::nullopt;
  return move;
}

/// Says in plain SAN what coordinates mean on this board: "g1f3" is "Ng1f3", and "e1g1" is "O-O".
San in_context(const Position& position, San san);

/// Every legal move that the text fits. A pass fits when not in check.
std::vector<Move> moves_fitting(const Position& position, San san);

namespace detail {
std::optional<Move> resolve_unusual(const Position& position, San san);
}

/// The one legal move that `san` names; nothing if there is none or several. Never allocates.
inline std::optional<Move> resolve(const Position& position, San san) {
  const Bitboard movers = possible_movers(position, san);
  if (san.form == San::plain && movers.any() && !movers.several()) [[likely]] {
    return legal_move_from(position, movers.first(), san);
  }
  return detail::resolve_unusual(position, san);
}

}  // namespace pgnkit::chess
