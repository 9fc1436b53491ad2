// The unit in which games are copied. The pieces of an input, in order, are that input.
#pragma once

#include <cstdint>
#include <string_view>

#include "batch/chunk.h"
#include "splice/edges.h"

namespace pgnkit::splice {

struct Piece {
  enum class Kind : std::uint8_t {
    game,
    overflow,  ///< more of an oversized game, which goes where its start went
    leftover,  ///< in no game
  };

  std::string_view text;
  std::string_view groups = {};  ///< when splitting by fields: the values that name each file of a game
  std::uint64_t source = 0;      ///< differs from one input to the next
  std::uint64_t byte_offset = 0;
  Kind kind = Kind::game;
  bool selected = false;
  Head head = Head::title;
  Tail tail;
};

/// For what `archive::GameSink::add_leftover` gets. It is selected if it is whole and belongs to no game.
Piece leftover_piece(const batch::Chunk& chunk, std::string_view text);

}  // namespace pgnkit::splice
