// Character classes that ignore the locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace pgnkit::text {

/// In UTF-8. At the start of a line it counts as a blank.
inline constexpr std::string_view byte_order_mark = "\uFEFF";

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char lowered(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Unlike `find` on a string of them, this makes no call.
template <char... wanted>
constexpr bool is_among(char c) {
  return ((c == wanted) || ...);
}

constexpr bool equals_in_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lowered, lowered);
}

constexpr bool starts_in_any_case(std::string_view text, std::string_view prefix) {
  return equals_in_any_case(text.substr(0, prefix.size()), prefix);
}

/// Takes `expected` off the front of `text`, if it stands there.
constexpr bool skip(std::string_view& text, std::string_view expected) {
  const bool found = text.starts_with(expected);
  if (found) text.remove_prefix(expected.size());
  return found;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Eight bytes as one number, the first byte lowest.
inline std::uint64_t load_word(const char* bytes) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace pgnkit::text
