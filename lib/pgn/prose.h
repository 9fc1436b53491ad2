// Tells the titles and notes that people type between games from games that have no tags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "pgn/piece_letters.h"

namespace pgnkit::pgn {

/// Whether a move without a number stands at `at`, and not merely a sentence such as "e4 is best".
bool opens_bare_moves(std::string_view text, std::size_t at, const PieceLetters& letters);

/// Where a game without tags starts in a line that does not open with a move: behind a caption, if the
/// line ends in a result, or at a "1." whose move is mistyped.
std::optional<std::size_t> find_game_in_line(std::string_view text, std::size_t at);

/// Whether the comment that the semicolon at `at` opens looks like more of the game, as in "1.e4 e5; 2.Nf3".
bool semicolon_hides_moves(std::string_view text, std::size_t at);

enum class AfterProse : std::uint8_t {
  not_prose,  ///< something like a move or a result comes first
  new_game,   ///< tags, a candidate or the end of the text: the input may be cut at any of them
  move_one,
};

/// What comes after the words at `at`, if they are prose.
AfterProse look_past_prose(std::string_view text, std::size_t at);

/// The end of a line of prose: its line end, or a tag that shares the line.
std::size_t prose_end(std::string_view text, std::size_t at);

}  // namespace pgnkit::pgn
