// Vector code for the bulk of any archive: ordinary tag lines, known words and simple comments.
//
// These functions only ever accept. Each stops at the first thing that needs thought and leaves it to
// the reader, which gives the same result without them. Their text is followed by `padding` NUL bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "pgn/tag.h"
#include "pgn/token.h"
#include "pgn/word_cache.h"

namespace pgnkit::pgn {

inline constexpr std::size_t padding = 128;

enum class Comments : std::uint8_t { skip, keep };

/// Reads lines of the form [Name "value"] from `at`, up to a name that is in `seen` or repeats a known
/// one. Moves `out` past the tags written, and returns the offset reached.
std::size_t scan_tag_lines(const char* text, std::size_t at, std::uint32_t seen, Tag*& out);

/// Reads cached words and closed comments from `at`, in the same manner.
std::size_t scan_movetext(std::string_view text, std::size_t at, const WordCache& words, Comments comments,
                          Token*& out);

/// The first { or } in `text`, or its size. Needs no padding.
std::size_t find_brace(std::string_view text);

}  // namespace pgnkit::pgn
