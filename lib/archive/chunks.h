// Lines and columns across chunks, for any format of text.
#pragma once

#include <cstdint>
#include <string_view>

#include "batch/chunk.h"
#include "text/encoding.h"
#include "text/lines.h"

namespace pgnkit::archive {

inline batch::Tally tally_of(std::string_view text, std::uint64_t records) {
  return {records, text::count_line_ends(text),
          text::count_characters(text.substr(text::line_start(text, text.size())))};
}

/// Of the chunk's first byte.
inline text::Place place_of(const batch::Chunk& chunk) {
  return {chunk.before.line_ends + 1, chunk.before.columns + 1};
}

}  // namespace pgnkit::archive
