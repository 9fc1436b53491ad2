// PGN has two spellings of text, often in one file: the standard's Latin-1, in practice Windows-1252,
// and the UTF-8 that sites write. A value that is valid UTF-8 is UTF-8, and any other is Windows-1252.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pgnkit::text {

bool is_utf8(std::string_view bytes);
std::string to_utf8(std::string_view bytes);

/// One character, for text that is not a value of its own, such as a move.
struct Character {
  std::string_view utf8;
  std::size_t length;  ///< in the bytes given
};
/// The character that `bytes`, which are not empty, begin with.
Character first_character(std::string_view bytes);

std::size_t count_characters(std::string_view bytes);

/// Decoded, and cut to so many characters with "..." for the rest.
std::string shortened(std::string_view bytes, std::size_t characters);

/// How many columns of a terminal the printable form takes.
std::size_t display_width(std::string_view bytes);

/// Decoded, with each control character shown as a harmless sign, and tabs and line ends as spaces.
std::string printable(std::string_view bytes);

}  // namespace pgnkit::text
