// Vector code for the bulk of any archive: ordinary tag lines, known words and simple comments.
//
// These functions only ever accept. Each stops at the first thing that needs thought and leaves it to
// the reader, which finds the same games without them. Their text is followed by `padding` NUL bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "pgn/game.h"
#include "pgn/tag_openings.h"
#include "pgn/word_cache.h"

namespace pgnkit::pgn {

inline constexpr std::size_t padding = 128;

/// Which tokens a reader must make, from the least to the most.
enum class Detail : std::uint8_t {
  outline,   ///< it may leave out the moves of a game that has its result, which then cannot be replayed
  moves,     ///< all but the comments
  comments,  ///< all
};

enum class Reach : std::uint8_t { line, lines };

/// Reads tags of the form [Name "value"] from `at`, up to a blank line or a known name that comes again.
/// Enters them in the game's index, whose first tag is `first`, moves `out` past them, and returns the
/// offset reached.
std::size_t scan_tags(std::size_t at, Reach reach, TagOpenings& openings, Game& game, const Tag* first,
                      Tag*& out);

/// Where the words of a stretch of movetext start and end. It is kept between calls to `scan_movetext`, so
/// that little is lost when the reader has to step in for one word. For one text.
struct WordIndex {
  static constexpr std::size_t most_bytes = 4096;

  std::size_t base = 0;  ///< the offset that the others count from
  std::size_t reached = 0;
  std::size_t stop = 0;  ///< no word or comment reaches across it
  std::size_t next = 0;  ///< in `starts`
  std::size_t count = 0;
  std::array<std::uint32_t, most_bytes + 64> starts;
  std::array<std::uint8_t, most_bytes + 64> ends_word{};  ///< 0xFF for each byte that does
  std::array<std::uint64_t, most_bytes / 64> in_comment;  ///< a bit for each byte
};

/// Reads cached words, closed comments and plain parentheses from `at`. Keeps `depth` at the number of open
/// variations, moves `out` past the tokens written, and returns the offset reached.
std::size_t scan_movetext(std::string_view text, std::size_t at, const WordCache& words, Detail detail,
                          WordIndex& index, std::size_t& depth, Token*& out);

/// The offset of the game's result, if nothing between `at` and there could end the game or cost it its
/// result. Otherwise `at`, which is not 0.
std::size_t skim_movetext(std::string_view text, std::size_t at);

/// The first { or } in `text`, or its size. Needs no padding.
std::size_t find_brace(std::string_view text);

}  // namespace pgnkit::pgn
