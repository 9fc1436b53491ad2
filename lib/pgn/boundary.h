// Where a game surely starts, judged from nearby bytes alone.
//
// A comment may quote a whole game and a brace may never close, so in general only a read from the start
// of a file tells where games begin. The grammar therefore has a rule of its own:
//
// A *candidate* is a line that looks like the first of a game. It is a tag pair that is `Event` or follows
// a blank line, where the line before is not a tag pair; or it opens with move 1, where the line before
// ends in a result. Blank, % and ; lines are passed over in looking back. Outside a comment, every
// candidate starts a game.
//
// A candidate is an *anchor* unless the first brace in the next 64 KiB is a closing one. An anchor also
// ends a comment, as the end of the input does. So text that is cut at anchors reads as the whole does.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "text/ascii.h"

namespace pgnkit::pgn {

inline constexpr std::size_t anchor_lookahead = std::size_t{64} * 1024;
inline constexpr std::size_t longest_tag_name = 200;

/// The start of the line, if only indentation and byte order marks stand before `at` in it.
inline std::optional<std::size_t> indented_from(std::string_view text, std::size_t at) {
  for (;;) {
    if (at == 0 || text::is_line_end(text[at - 1])) return at;
    if (text::is_space(text[at - 1]) || text[at - 1] == '\x1A') {
      --at;
    } else if (text.substr(0, at).ends_with(text::byte_order_mark)) {
      at -= text::byte_order_mark.size();
    } else {
      return std::nullopt;
    }
  }
}

/// Whether a blank line stands just before the line that starts at `line`.
bool follows_blank_line(std::string_view text, std::size_t line);

/// The move number that stands at `at` before something like a move.
struct NumberedMove {
  unsigned number;
  bool by_black;
};
std::optional<NumberedMove> numbered_move_at(std::string_view text, std::size_t at);

/// Whether the line whose first character is at `at` is a candidate. The text is padded.
bool is_candidate(std::string_view text, std::size_t at);

/// Finds anchors in a padded text, and gives the starts of their lines. It takes the end of the text for
/// the end of the input: with more to come, ask only up to `decided_until`.
class AnchorFinder {
 public:
  explicit AnchorFinder(std::string_view text) : text_(text) {}

  /// Of the anchors whose first character lies in [begin, end).
  std::optional<std::size_t> first(std::size_t begin, std::size_t end);
  /// A late one, and the last among those with tags.
  std::optional<std::size_t> last(std::size_t begin, std::size_t end);

  /// No further text can change what is an anchor before this offset.
  std::size_t decided_until() const;

 private:
  bool is_anchor(std::size_t at);

  std::string_view text_;
  // No brace lies in this range, which saves searching again for each of many candidates.
  std::size_t clear_begin_ = 0;
  std::size_t clear_end_ = 0;
};

}  // namespace pgnkit::pgn
