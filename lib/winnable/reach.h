// Where each man might ever stand, in any game that goes on from a position.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "chess/position.h"

namespace pgnkit::winnable {

/// The squares next to `squares` in the ways that such a man attacks. For a slider, the first of each ray.
chess::Bitboard attack_steps(chess::Color color, chess::Role role, chess::Bitboard squares);

struct Man {
  chess::Color color;
  chess::Role role;
  chess::Square home;
  chess::Bitboard squares;   ///< where it might stand in its present role
  chess::Bitboard strayed;   ///< of these, where a pawn might stand once it has captured
  chess::Bitboard promoted;  ///< where a pawn might stand as a piece
  chess::Bitboard attacked;  ///< what it might attack from any of them

  chess::Bitboard anywhere() const { return squares | promoted; }
};

/// Starts from the claim that no man ever moves or is taken, and weakens it until no single move can
/// break it. By induction over the moves of a game, what is left holds for ever. It ignores turns and
/// pins, which only forbid moves, so its sets may be too large but never too small. It borrows the position.
class Reach {
 public:
  explicit Reach(const chess::Position& position);

  std::span<const Man> men() const { return {men_.data(), count_}; }
  /// The men that never move and are never taken, unless by a capture that stalemates.
  chess::Bitboard walls() const { return walls_; }
  chess::Bitboard king_squares(chess::Color color) const { return king_squares_[color]; }
  /// Whether all that `color` can ever play is a king's step.
  bool only_king_moves(chess::Color color) const { return !others_move_[color]; }
  /// Where `color`'s king might land while uncovering a check on the other king at `target`.
  chess::Bitboard discoveries(chess::Color color, chess::Square target) const;

 private:
  void allow_castling(const chess::Position& position, Man& man) const;
  void spread(Man& man) const;
  void spread_pawn(Man& man) const;
  chess::Bitboard lane(const Man& man) const;
  chess::Bitboard king_captures(const Man& man) const;
  bool capture_stalemates(chess::Color color, chess::Square victim) const;
  bool record(const Man& man);

  std::array<Man, 64> men_;
  std::size_t count_ = 0;
  const chess::Board& board_;
  chess::Bitboard walls_;
  chess::Bitboard file_bound_;              // pawns that stay pawns on their file for ever
  std::array<chess::Bitboard, 2> targets_;  // where a colour might have a man to be taken
  std::array<chess::Bitboard, 2> threats_;  // where it might take one
  std::array<chess::Bitboard, 2> king_squares_;
  std::array<bool, 2> others_move_{};
  std::array<chess::Bitboard, 64> advance_;  // by home square, a pawn's `squares`
};

}  // namespace pgnkit::winnable
