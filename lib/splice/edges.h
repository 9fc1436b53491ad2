// How a game's text begins and ends, as far as that decides what may stand next to it.
#pragma once

#include <cstdint>
#include <string_view>

#include "pgn/game.h"

namespace pgnkit::splice {

enum class Head : std::uint8_t {
  event_tag,
  another_tag,
  title,  ///< or a comment, with tags or nothing behind it
  first_move,
  later_move,   ///< no tags, and moves that would seem to go on from a game before
  other_moves,  ///< no tags, and moves without numbers or behind a title
  blank,        ///< there is nothing else
};

struct Tail {
  enum class Kind : std::uint8_t {
    result,
    note,     ///< after the result
    forfeit,  ///< "0-0" or "+/-", which is a result only while no other follows
    no_result,
    open_variation,
    open_comment,
    unread,  ///< an oversized game or a stump
  };

  Kind kind = Kind::result;
  std::uint8_t line_ends = 0;  ///< 2 after a blank line
  bool crlf = false;
  std::uint8_t followers = 0;  ///< a set of heads

  /// Whether such a head, on a line of its own, starts a new game.
  bool admits(Head head) const { return (followers >> static_cast<unsigned>(head) & 1U) != 0; }
  /// Whether only an anchor (see pgn/boundary.h) can start one.
  bool needs_anchor() const { return kind == Kind::open_comment || kind == Kind::unread; }
};

Head head_of(const pgn::Game& game);
Tail tail_of(const pgn::Game& game);
/// Of a text that holds no game. `kind` is `note` or `unread`.
Tail tail_of(std::string_view text, Tail::Kind kind);

}  // namespace pgnkit::splice
