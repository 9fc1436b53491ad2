// What a game's text says about one move: its NAGs, comments, clock and evaluation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "pgn/comment.h"
#include "pgn/game.h"
#include "pgn/plain_comment.h"
#include "text/buffer.h"

namespace pgnkit::record {

/// Comments with their white space collapsed, not yet decoded.
class CommentList {
 public:
  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return texts_.view().substr(begin, ends_[index] - begin);
  }

  void clear() {
    texts_.clear();
    ends_.clear();
  }
  /// Write a comment here, then call `finish`, which drops an empty one.
  text::Buffer& draft() { return texts_; }
  bool finish() {
    if (texts_.size() == (empty() ? 0 : ends_.back())) return false;
    ends_.push_back(texts_.size());
    return true;
  }

 private:
  text::Buffer texts_;
  std::vector<std::size_t> ends_;
};

/// What follows nearly every move of an archive: at most a plain comment, and the next move's number.
struct PlainSequel {
  std::size_t tokens = 0;  ///< from the move to the next one; 0 when more than that follows
  pgn::PlainComment comment;
};

inline PlainSequel read_plain_sequel(std::string_view source, const pgn::Token* move, const pgn::Token* end) {
  if (end - move < 4) return {};
  if (move[1].kind == pgn::Token::move) return {1, {}};
  PlainSequel sequel{1, {}};
  if (move[1].kind == pgn::Token::comment) {
    sequel = {2, pgn::read_plain_comment({source.data() + move[1].offset, move[1].length})};
    if (!sequel.comment.has_clock() && !sequel.comment.has_eval()) return {};
  }
  if (move[sequel.tokens].kind == pgn::Token::number) ++sequel.tokens;
  return move[sequel.tokens].kind == pgn::Token::move ? sequel : PlainSequel{};
}

struct Notes {
  std::vector<std::uint8_t> nags;
  CommentList before;  ///< ahead of a line's first move
  CommentList comments;
  CommentList after;  ///< behind a variation on the move
  pgn::Measures measures;
  bool is_at_most_a_clock = false;            ///< for certain
  std::vector<const pgn::Token*> variations;  ///< the first token inside each one that has moves

  /// Reads what leads a line, and returns its first move, or else where it ends. NAGs stay for that move.
  const pgn::Token* read_line_start(const pgn::Game& game, const pgn::Token* first);

  /// Reads what follows a move, and returns the line's next move, or else where it ends.
  const pgn::Token* read_after(const pgn::Game& game, const pgn::Token* move, chess::Color mover);

  void clear() {
    nags.clear();
    before.clear();
    comments.clear();
    after.clear();
    measures = {};
    is_at_most_a_clock = false;
    variations.clear();
  }
};

}  // namespace pgnkit::record
