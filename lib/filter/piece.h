// The unit that pgn-filter copies. The pieces of an input, in order, are that input.
#pragma once

#include <cstdint>
#include <string_view>

#include "filter/edges.h"

namespace pgnkit::filter {

/// A piece's `groups` are texts in UTF-8, which has no use for these bytes.
inline constexpr char value_end = '\xFE';
inline constexpr char group_end = '\xFF';

struct Piece {
  enum class Kind : std::uint8_t {
    game,
    overflow,  ///< more of an oversized game, which goes where its start went
    leftover,  ///< in no game
  };

  std::string_view text;
  std::string_view groups;   ///< when splitting by fields: the values that name each file of a game
  std::uint64_t source = 0;  ///< differs from one input to the next
  std::uint64_t byte_offset = 0;
  Kind kind = Kind::game;
  bool selected = false;
  Head head = Head::title;
  Tail tail;
};

}  // namespace pgnkit::filter
