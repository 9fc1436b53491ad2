#include "chess/ending.h"

#include "chess/movegen.h"

namespace pgnkit::chess {
namespace {

bool can_move(const Position& position) {
  // The king usually can, and then nothing else need be looked at.
  const Square from = position.our_king();
  for (const Square to : king_attacks(from) - position.us()) {
    if (!position.exposes_king({from, to, king, position.board().role_on(to), no_role, Move::normal}))
      return true;
  }
  return count_legal_moves(position) != 0;
}

}  // namespace

std::string_view name(Ending ending) {
  switch (ending) {
    case Ending::checkmate: return "checkmate";
    case Ending::stalemate: return "stalemate";
    case Ending::insufficient_material: return "insufficient-material";
    case Ending::none: break;
  }
  return {};
}

bool lacks_mating_material(const Board& board, Color color) {
  const Bitboard men = board.pieces(color) - board.pieces(king);
  if (men.empty()) return true;
  if ((men - board.pieces(knight) - board.pieces(bishop)).any()) return false;
  if ((men & board.pieces(knight)).any()) {
    // A lone knight needs the other king hemmed in by its own men, and a queen there can take the knight.
    return !men.several() && (board.pieces(~color) - board.pieces(king) - board.pieces(queen)).empty();
  }
  // Bishops of one colour need a blocker on the other colour that can neither capture nor interpose.
  const Bitboard bishops = board.pieces(bishop);
  const bool one_color = (bishops & light_squares).empty() || (bishops & dark_squares).empty();
  return one_color && (board.pieces(pawn) | board.pieces(knight)).empty();
}

bool is_insufficient_material(const Board& board) {
  return lacks_mating_material(board, white) && lacks_mating_material(board, black);
}

bool is_checkmate(const Position& position) { return position.in_check() && !can_move(position); }

Ending ending_of(const Position& position) {
  const bool in_check = position.in_check();
  // A pawn that is off the king's lines and free to step settles most positions at once.
  const Bitboard free_pawns = position.ours(pawn) - origins(white, queen, position.our_king());
  if (!in_check && (free_pawns.forward(position.turn()) - position.board().occupied()).any())
    return Ending::none;

  if (!can_move(position)) return in_check ? Ending::checkmate : Ending::stalemate;
  return is_insufficient_material(position.board()) ? Ending::insufficient_material : Ending::none;
}

}  // namespace pgnkit::chess
