// The small rules of spelling that FEN and EPD share.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pgnkit::chess {

constexpr bool is_blank(char character) { return character == ' ' || character == '\t'; }

constexpr bool starts_opcode(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/// Takes a half-move clock or a move number off the front of `text`.
constexpr bool take_digits(std::string_view& text, std::uint32_t& counter) {
  // Far above any game, and far enough below 2^31 that no game can make a counter wrap.
  constexpr std::uint64_t highest = 999'999'999;
  std::uint64_t value = 0;
  std::size_t digits = 0;
  for (; digits < text.size() && text[digits] >= '0' && text[digits] <= '9'; ++digits) {
    value = 10 * value + (text[digits] - '0');
    if (value > highest) return false;
  }
  text.remove_prefix(digits);
  counter = static_cast<std::uint32_t>(value);
  return digits > 0;
}

constexpr std::optional<std::uint32_t> parse_counter(std::string_view text) {
  std::uint32_t counter = 0;
  return take_digits(text, counter) && text.empty() ? std::optional{counter} : std::nullopt;
}

}  // namespace pgnkit::chess
