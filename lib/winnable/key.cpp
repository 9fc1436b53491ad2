#include "winnable/key.h"

namespace pgnkit::winnable {

using namespace chess;

Key::Key(const Position& position) {
  const Board& board = position.board();
  Bitboard special = position.castling_rooks();
  if (position.passed_square().any()) special |= position.en_passant_target().forward(~position.turn());
  planes_ = {board.pieces(pawn) | board.pieces(bishop) | board.pieces(queen) | special,
             board.pieces(knight) | board.pieces(bishop) | board.pieces(king) | special,
             board.pieces(rook) | board.pieces(queen) | board.pieces(king) | special,
             position.turn() == white ? board.pieces(black) : ~board.pieces(white)};
}

Position Key::position() const {
  const auto [ones, twos, fours, blacks] = planes_;
  const Bitboard occupied = ones | twos | fours;
  const Bitboard special = ones & twos & fours;
  Board board;
  for (const Square square : occupied) {
    int role = ones.contains(square) + 2 * twos.contains(square) + 4 * fours.contains(square);
    if (special.contains(square)) role = back_ranks.contains(square) ? rook : pawn;
    board.put(square, blacks.contains(square) ? black : white, static_cast<Role>(role));
  }
  const Color turn = (blacks - occupied).any() ? black : white;
  return Position::unchecked(board, turn, special & back_ranks, (special - back_ranks).forward(turn));
}

}  // namespace pgnkit::winnable
