#include "winnable/guide.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "chess/cpu.h"

namespace pgnkit::winnable {

using namespace chess;

namespace {

constexpr auto king_steps = [] {
  std::array<std::array<std::uint8_t, 64>, 64> steps{};
  for (int a = 0; a < 64; ++a) {
    for (int b = 0; b < 64; ++b) {
      steps[a][b] =
          static_cast<std::uint8_t>(std::max({a % 8 - b % 8, b % 8 - a % 8, a / 8 - b / 8, b / 8 - a / 8}));
    }
  }
  return steps;
}();

// Of each man, in king's steps.
int total_steps(Bitboard men, Square target) {
  int steps = 0;
  for (const Square square : men) steps += king_steps[square][target];
  return steps;
}

// For the best placed pawn, counting extra for each pawn in its way.
int steps_to_promote(const Board& board, Color color) {
  int fewest = 12;
  for (const Square square : board.pieces(color, pawn)) {
    const Square last = square_at(file_of(square), relative_rank(color, 7));
    const int obstacles = (between(square, last) & board.pieces(pawn)).count();
    fewest = std::min(fewest, king_steps[square][last] + 3 * obstacles);
  }
  return fewest;
}

// Bishops alone mate in a corner of their own colour.
int steps_to_corner(const Board& board, Color winner, Square king_square) {
  Bitboard corners = back_ranks & (Bitboard::file(0) | Bitboard::file(7));
  const Bitboard men = board.pieces(winner) - board.pieces(king);
  if ((men - board.pieces(bishop)).empty()) {
    corners &=
        light_squares.only_if((men & light_squares).any()) | dark_squares.only_if((men & dark_squares).any());
  }
  int fewest = 7;
  for (const Square corner : corners) fewest = std::min<int>(fewest, king_steps[king_square][corner]);
  return fewest;
}

int count_flights(const Board& board, Color winner, Square king_square) {
  Bitboard flights =
      king_attacks(king_square) - board.pieces(~winner) - pawn_attacks(winner, board.pieces(winner, pawn));
  for (const Square from : board.pieces(winner) - board.pieces(pawn)) {
    flights -= attacks(winner, board.role_on(from), from, board.occupied() - king_square);
  }
  return flights.count();
}

// The weights are rough: halving or doubling any one of them changes little.
PGNKIT_HOT int estimate(const Board& board, Color winner) {
  const Square target = board.pieces(~winner, king).first();
  const Square ally = board.pieces(winner, king).first();
  const Bitboard blockers = board.pieces(~winner) - board.pieces(pawn) - target;
  const int net = 3 * count_flights(board, winner, target) + 3 * king_steps[ally][target];

  // A queen or rook mates unaided, and the loser's pieces are only in the way.
  const Bitboard heavy = board.pieces(winner) & board.straight_sliders();
  if (heavy.any()) return net + 2 * total_steps(heavy, target) / heavy.count() + 2 * blockers.count();

  // Otherwise promote, or corner the king and hem it in with a piece of its own, promoted if need be.
  // A queen will not do, as it can take the checker or come between, and neither will a crowd.
  const Bitboard helpers = blockers - board.pieces(queen);
  const int spare = (blockers - helpers).count() + std::max(helpers.count() - 1, 0);
  const int hemming = 3 * spare + (helpers.any() ? 2 * total_steps(helpers, target) / helpers.count()
                                                 : 14 + 2 * steps_to_promote(board, ~winner));
  return 20 + net + hemming + 3 * steps_to_promote(board, winner) +
         4 * steps_to_corner(board, winner, target) + total_steps(board.pieces(winner, knight), target);
}

}  // namespace

int distance_to_mate(const Position& position, Color winner) { return estimate(position.board(), winner); }

}  // namespace pgnkit::winnable
