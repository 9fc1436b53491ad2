// The legal moves of a position.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "chess/move.h"
#include "chess/position.h"

namespace pgnkit::chess {

class MoveList {
 public:
  // Provided, so that `MoveList{}` does not clear the whole array.
  MoveList() {}  // NOLINT(modernize-use-equals-default)

  void push_back(Move move) { moves_[size_++] = move; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](std::size_t index) const { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  // Real positions have at most 218 moves, but a set-up may hold any material. A square can be entered
  // along 8 lines and by 8 jumps, and a piece leaves by as many, so there are at most 16 * 32 moves
  // from our squares to the others; promotions add 22 * 3, and castling 2.
  std::array<Move, 580> moves_;
  std::size_t size_ = 0;
};

MoveList legal_moves(const Position& position);
std::size_t count_legal_moves(const Position& position);

/// The number of ways to play `depth` plies, by which move generators are compared.
std::uint64_t perft(const Position& position, int depth);

}  // namespace pgnkit::chess
