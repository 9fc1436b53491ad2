#include "winnable/blockade.h"

#include <algorithm>
#include <cstdint>

#include "chess/cpu.h"
#include "chess/ending.h"
#include "chess/movegen.h"
#include "winnable/reach.h"

namespace pgnkit::winnable {

using namespace chess;

namespace {

// In any mate, a man of the winner's gives check, and each square beside the king is attacked or holds
// one of the loser's men. Each man stands on one square within its reach, and its lines stop at walls
// if not sooner. This looks for such a casting of the men, and if there is none there is no mate.
class Net {
 public:
  Net(const Reach& reach, Color winner) : men_(reach.men()), walls_(reach.walls()), winner_(winner) {}

  /// `ally_squares` are those left to the winner's king.
  bool may_close_on(Square king_square, Bitboard flights, Bitboard ally_squares) {
    king_ = king_square;
    ally_squares_ = ally_squares;
    return cast(flights | king_square, 0);
  }

 private:
  // Many like men make for many castings. Past this number of tries a mate is assumed.
  static constexpr int most_tries = 2000;

  // `busy` has a bit for each man that has a part already.
  bool cast(Bitboard open, std::uint64_t busy) {
    if (open.empty() || ++tries_ > most_tries) return true;
    const Square hole = scarcest(open);
    for (std::size_t index = 0; index < men_.size(); ++index) {
      const std::uint64_t bit = std::uint64_t{1} << index;
      if ((busy & bit) == 0 && can_close(men_[index], hole, open, busy | bit)) return true;
    }
    return false;
  }

  // The hole that the fewest men can close, which is where a casting fails soonest.
  Square scarcest(Bitboard open) const {
    Bitboard once, twice, thrice;
    for (const Man& man : men_) {
      const Bitboard closed = man.color == winner_ ? man.attacked : man.anywhere().only_if(man.role != king);
      thrice |= twice & closed;
      twice |= once & closed;
      once |= closed;
    }
    for (const Bitboard often : {once, twice, thrice}) {
      if ((open - often).any()) return (open - often).first();
    }
    return open.first();
  }

  bool can_close(const Man& man, Square hole, Bitboard open, std::uint64_t busy) {
    if (man.color != winner_) {
      return man.role != king && hole != king_ && man.anywhere().contains(hole) && cast(open - hole, busy);
    }
    if (!man.attacked.contains(hole)) return false;
    return can_attack(man.role, man.role == king ? ally_squares_ : man.squares, hole, open, busy) ||
           can_attack(queen, man.promoted, hole, open, busy) ||
           can_attack(knight, man.promoted, hole, open, busy);
  }

  bool can_attack(Role role, Bitboard squares, Square hole, Bitboard open, std::uint64_t busy) {
    // A check goes through the king to the square behind.
    const Bitboard blockers = walls_ - king_;
    Bitboard failed = Bitboard::all();
    for (const Square from : (squares - king_) & attacks(~winner_, role, hole, blockers)) {
      const Bitboard left = open - attacks(winner_, role, from, blockers);
      if ((failed - left).empty()) continue;
      if (cast(left, busy)) return true;
      failed = left;
    }
    return false;
  }

  std::span<const Man> men_;
  Bitboard walls_;
  Color winner_;
  Square king_ = a1;
  Bitboard ally_squares_;
  int tries_ = 0;
};

// Where the winner's king might stand when the other is mated on `square`, two plies or more from now.
// If the loser has only king moves, that king has just come from a neighbouring square. The winner's
// king was not next to that square then, and has not moved since unless to uncover the check or castle.
Bitboard ally_squares(const Position& position, const Reach& reach, Color winner, Square square) {
  const Bitboard apart = reach.king_squares(winner) - king_attacks(square) - square;
  if (!reach.only_king_moves(~winner) || position.castling_rooks().any()) return apart;
  Bitboard allowed;
  for (const Square origin : king_attacks(square) & reach.king_squares(~winner)) {
    allowed |= ~(king_attacks(origin) | origin) | reach.discoveries(winner, square);
  }
  return apart & allowed;
}

bool mates_within_a_ply(const Position& position, Color side) {
  if (position.turn() != side) return is_checkmate(position);
  return std::ranges::any_of(legal_moves(position),
                             [&](Move move) { return is_checkmate(position.after(move)); });
}

PGNKIT_HOT bool may_mate(const Position& position, Color side) {
  const Reach reach(position);
  Bitboard checked;
  for (const Man& man : reach.men()) checked |= man.attacked.only_if(man.color == side && man.role != king);
  const Bitboard own_walls = reach.walls() & position.board().pieces(~side);
  Net net(reach, side);
  for (const Square square : reach.king_squares(~side) & checked) {
    const Bitboard ally = ally_squares(position, reach, side, square);
    if (ally.any() && net.may_close_on(square, king_attacks(square) - own_walls, ally)) return true;
  }
  return reach.only_king_moves(~side) && mates_within_a_ply(position, side);
}

}  // namespace

bool is_shut_out(const Position& position, Color side) { return !may_mate(position, side); }

}  // namespace pgnkit::winnable
