// What word processors and web pages put in the place of PGN's ASCII characters.
#pragma once

#include <cstddef>
#include <string_view>

namespace pgnkit::pgn {

inline constexpr std::string_view ellipsis = "\u2026";

struct Folded {
  std::string_view
      plain;           ///< "-" for a dash, " " for any blank, "N" for a knight; else the character in UTF-8
  std::size_t length;  ///< of the original
  bool figurine = false;
};

/// The plain form of the character that `text`, which is not empty, begins with.
Folded fold(std::string_view text);

/// A quick test that never misses. HTML's blanks start with "<" or "&".
constexpr bool may_start_blank(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' || static_cast<unsigned char>(byte) >= 0x80 || byte == '<' ||
         byte == '&';
}

/// The length of the blank that `text` begins with, or 0. Line ends, byte order marks, no-break spaces
/// and DOS's end-of-file mark are all blanks.
std::size_t blank_length(std::string_view text);

/// The first offset from `at` on that is not blank.
std::size_t skip_blanks(std::string_view text, std::size_t at);
/// The same, but it stops at a line end.
std::size_t skip_blanks_in_line(std::string_view text, std::size_t at);

}  // namespace pgnkit::pgn
