// Tells the titles and notes that people type between games from games that have no tags.
#pragma once

#include <cstddef>
#include <string_view>

#include "pgn/piece_letters.h"

namespace pgnkit::pgn {

/// Whether a move without a number stands at `at`, and not merely a sentence such as "e4 is best".
bool opens_bare_moves(std::string_view text, std::size_t at, const PieceLetters& letters);

/// Whether the text from `at` to the next game has nothing like a move or a result in it.
bool only_prose_follows(std::string_view text, std::size_t at);

/// The end of a line of prose: its line end, or a tag that shares the line.
std::size_t prose_end(std::string_view text, std::size_t at);

}  // namespace pgnkit::pgn
