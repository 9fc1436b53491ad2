// Remembers how tag lines open, from the bracket to the quote. An archive uses a few dozen names over and
// over, so nearly every name is checked and identified by one comparison.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "pgn/tag.h"
#include "text/ascii.h"

namespace pgnkit::pgn {

class TagOpenings {
 public:
  static constexpr std::size_t longest = 32;

  struct alignas(64) Entry {
    std::array<char, longest> line;
    Tag tag;  ///< all but its offsets
    std::uint32_t name_bit;
  };

  /// The one place for an opening of that length, whatever it holds now. The line is padded.
  Entry& entry_for(const char* line, std::size_t length) {
    const auto letters = static_cast<std::uint32_t>(text::load_word(line + 1));
    return entries_[(letters + static_cast<std::uint32_t>(length)) * 0x9E3779B1 >> 24];
  }

 private:
  std::array<Entry, 256> entries_{};
};

}  // namespace pgnkit::pgn
