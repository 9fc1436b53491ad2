// Names of openings by position, so that move order does not matter.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "chess/position.h"

namespace pgnkit::stats {

/// The position after moves such as "1. e4 e5 2. Nf3". Throws std::invalid_argument.
chess::Position position_after_line(std::string_view moves);

struct Opening {
  std::string eco;
  std::string name;
  chess::Position position;
};

class OpeningBook {
 public:
  /// A table with tabs between its columns, whose first line names them: eco, name and pgn, among any
  /// others. A position keeps its first name. Throws std::invalid_argument.
  void read(std::string_view table);

  bool empty() const { return openings_.empty(); }

  /// The last named position of a game, or null.
  const Opening* classify(chess::Position position, std::span<const chess::Move> moves) const;

  /// Equal for equal books in any order, and 0 for none.
  std::uint64_t digest() const { return digest_; }

 private:
  static constexpr int sieve_bits = 18;

  static std::size_t sieve_slot(const chess::Position& position);
  const Opening* find(const chess::Position& position) const;
  void add(Opening opening);

  std::unordered_multimap<std::size_t, Opening> openings_;
  std::bitset<std::size_t{1} << sieve_bits> sieve_;  // the slots in use: spares most plies the map
  std::uint64_t digest_ = 0;
};

}  // namespace pgnkit::stats
