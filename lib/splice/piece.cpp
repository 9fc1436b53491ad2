#include "splice/piece.h"

#include "pgn/typography.h"

namespace pgnkit::splice {

Piece leftover_piece(const batch::Chunk& chunk, std::string_view text) {
  const bool is_blank = !chunk.overflow && pgn::skip_blanks(text, 0) == text.size();
  const bool was_read = !chunk.overflow && !chunk.broken;
  return {.text = text,
          .kind = chunk.overflow ? Piece::Kind::overflow : Piece::Kind::leftover,
          .selected = was_read,
          .head = is_blank ? Head::blank : Head::title,
          .tail = tail_of(text, was_read ? Tail::Kind::note : Tail::Kind::unread)};
}

}  // namespace pgnkit::splice
