// Keeps games apart that meet for the first time in an output.
//
// A game may end without a line end, without a result or inside a comment, and still be told from its
// neighbour in the input. Before another neighbour, it gets the least that does the same. Pieces that
// followed one another in the input get nothing, so that a plain copy is exact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "splice/piece.h"

namespace pgnkit::splice {

/// One for each output.
class Joiner {
 public:
  /// What to write before the piece. Nearly always nothing.
  std::string before(const Piece& piece);

 private:
  std::string seam(const Piece& piece, bool undoes_anchor) const;
  /// Whether the piece has a stray } that would close a comment which an earlier game left open.
  bool watch_braces(std::string_view text);

  std::optional<Tail> tail_;
  std::uint64_t source_ = 0;
  std::uint64_t next_offset_ = 0;
  std::size_t watched_bytes_ = 0;  // how much further the last anchor that matters looks for a brace
  bool gap_since_anchor_ = false;
};

}  // namespace pgnkit::splice
