// Which piece stands where. A board knows no turn and may be nonsense.
#pragma once

#include <array>

#include "chess/attacks.h"
#include "chess/bitboard.h"
#include "chess/types.h"

namespace pgnkit::chess {

class Board {
 public:
  Board() = default;
  /// From each colour's men and the `role_digits`.
  Board(std::array<Bitboard, 2> by_color, std::array<Bitboard, 3> digits);

  /// For each binary digit of a `Role`, the squares on which it is 1.
  std::array<Bitboard, 3> role_digits() const {
    std::array<Bitboard, 3> digits;
    for (const Role role : all_roles) {
      for (int place = 0; place < 3; ++place)
        digits[place] |= by_role_[role].only_if(((role >> place) & 1) != 0);
    }
    return digits;
  }

  Bitboard occupied() const { return by_color_[white] | by_color_[black]; }
  Bitboard pieces(Color color) const { return by_color_[color]; }
  Bitboard pieces(Role role) const { return by_role_[role]; }
  Bitboard pieces(Color color, Role role) const { return by_color_[color] & by_role_[role]; }
  Bitboard diagonal_sliders() const { return by_role_[bishop] | by_role_[queen]; }
  Bitboard straight_sliders() const { return by_role_[rook] | by_role_[queen]; }

  Role role_on(Square square) const { return roles_[square]; }
  /// Of an occupied square.
  Color color_on(Square square) const { return by_color_[black].contains(square) ? black : white; }

  /// Those of `men`, which are of `color`, that would attack `target` if just `blockers` stood in their way.
  Bitboard attackers(Square target, Color color, Bitboard men, Bitboard blockers) const {
    Bitboard found = steppers(target, color) & men;
    for (Bitboard sliders = snipers(target) & men; sliders.any(); ++sliders) {
      found |= Bitboard{sliders.first()}.only_if(first_is_unblocked(target, sliders, blockers));
    }
    return found;
  }
  Bitboard attackers(Square target, Color color, Bitboard blockers) const {
    return attackers(target, color, pieces(color), blockers);
  }
  Bitboard attackers(Square target, Color color) const {
    return attackers(target, color, pieces(color), occupied());
  }

  /// Whether there are any such attackers. `blockers` is not empty.
  bool is_attacked(Square target, Color color, Bitboard men, Bitboard blockers) const {
    if ((steppers(target, color) & men).any()) return true;
    // Seldom do more than two sliders aim at a square. Taking them in pairs, whether they exist or not,
    // leaves no branch that is hard to predict.
    Bitboard sliders = snipers(target) & men;
    do {
      if (first_is_unblocked(target, sliders, blockers)) return true;
      ++sliders;
      if (first_is_unblocked(target, sliders, blockers)) return true;
      ++sliders;
    } while (sliders.any());
    return false;
  }
  bool is_attacked(Square target, Color color) const {
    return is_attacked(target, color, pieces(color), occupied());
  }

  bool king_is_attacked(Color color) const { return is_attacked(pieces(color, king).first(), ~color); }

  /// The sliders, of either colour, that would attack `target` on an empty board.
  Bitboard snipers(Square target) const {
    return (origins(white, bishop, target) & diagonal_sliders()) |
           (origins(white, rook, target) & straight_sliders());
  }

  Bitboard snipers(Square target, Color color) const { return snipers(target) & pieces(color); }

  /// Onto an empty square.
  void put(Square square, Color color, Role role) {
    by_color_[color] |= square;
    by_role_[role] |= square;
    roles_[square] = role;
  }

  /// Takes off the piece named. With `no_role`, on an empty square, it does nothing.
  void remove(Square square, Color color, Role role) {
    by_color_[color] -= square;
    by_role_[role] -= square;
    roles_[square] = no_role;
  }

  /// Onto an empty square.
  void move(Square from, Square to, Color color, Role role) {
    const Bitboard both = Bitboard{from} | to;
    by_color_[color] ^= both;
    by_role_[role] ^= both;
    roles_[from] = no_role;
    roles_[to] = role;
  }

  bool operator==(const Board& other) const {
    return by_color_ == other.by_color_ && by_role_ == other.by_role_;
  }

 private:
  // Attacks are symmetric, so the attackers are what the same piece would see from the target.
  Bitboard steppers(Square target, Color color) const {
    return (pawn_attacks(~color, target) & pieces(pawn)) | (knight_attacks(target) & pieces(knight)) |
           (king_attacks(target) & pieces(king));
  }

  std::array<Bitboard, 2> by_color_{};
  std::array<Bitboard, 7> by_role_{};
  std::array<Role, 64> roles_{};
};

}  // namespace pgnkit::chess
