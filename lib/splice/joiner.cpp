#include "splice/joiner.h"

#include <algorithm>

#include "pgn/boundary.h"
#include "pgn/scan.h"

namespace pgnkit::splice {

std::string Joiner::before(const Piece& piece) {
  if (piece.head == Head::blank) return {};
  std::string between;
  if (tail_) {
    const bool adjacent = piece.source == source_ && piece.byte_offset == next_offset_;
    if (tail_->needs_anchor()) {
      watched_bytes_ = 2 * pgn::anchor_lookahead;  // ample for any indentation
      gap_since_anchor_ = false;
    }
    gap_since_anchor_ |= !adjacent;
    const bool undoes_anchor = watch_braces(piece.text) && gap_since_anchor_;
    if (!adjacent || undoes_anchor) between = seam(piece, undoes_anchor);
  }
  tail_ = piece.tail;
  source_ = piece.source;
  next_offset_ = piece.byte_offset + piece.text.size();
  return between;
}

bool Joiner::watch_braces(std::string_view text) {
  if (watched_bytes_ == 0) return false;
  text = text.substr(0, watched_bytes_);
  const std::size_t brace = pgn::find_brace(text);
  watched_bytes_ = brace < text.size() ? 0 : watched_bytes_ - text.size();
  return brace < text.size() && text[brace] == '}';
}

std::string Joiner::seam(const Piece& piece, bool undoes_anchor) const {
  const Tail tail = *tail_;
  const bool has_tags = piece.head == Head::event_tag || piece.head == Head::another_tag;
  const bool same_source = piece.source == source_;
  if (tail.kind == Tail::Kind::result && has_tags && same_source && !undoes_anchor) return {};

  std::string text;
  int line_ends = tail.line_ends;
  const auto end_lines = [&](int wanted) {
    for (; line_ends < wanted; ++line_ends) text += tail.crlf ? "\r\n" : "\n";
  };
  const auto add_paragraph = [&](std::string_view line) {
    end_lines(2);
    text += line;
    line_ends = 0;
    end_lines(2);
  };

  // Inside a variation a result ends nothing, and any game that is still open may be inside one.
  const bool result_ends_it = tail.kind != Tail::Kind::open_variation && !tail.needs_anchor();
  const bool needs_tag = piece.head == Head::later_move ||
                         (piece.head == Head::other_moves && !result_ends_it) ||
                         (tail.kind == Tail::Kind::forfeit && !tail.admits(piece.head));
  const bool admitted = tail.admits(needs_tag ? Head::event_tag : piece.head);
  if (tail.kind == Tail::Kind::open_comment && (undoes_anchor || piece.head == Head::title)) {
    // The second brace is a fault, as the open comment was: a quarantined game must not turn valid.
    add_paragraph("}} *");
  } else if (!admitted) {
    add_paragraph("*");
  }
  // The earlier anchor now meets an opening brace first, on a line that readers skip. Behind a forfeit
  // only a comment may stand.
  if (undoes_anchor && !tail.needs_anchor()) add_paragraph(tail.kind == Tail::Kind::forfeit ? ";{" : "%{");
  if (needs_tag) add_paragraph(R"([Event "?"])");
  // Many other readers know the end of a game only by a blank line.
  end_lines(!same_source || (tail.needs_anchor() && piece.head != Head::event_tag) ? 2 : 1);
  return text;
}

}  // namespace pgnkit::splice
