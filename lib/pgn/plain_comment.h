// The comments that Lichess and Chess.com write after nearly every move: a clock, an evaluation in pawns, or
// both. Reading them here only spares `take_commands` the work.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include "text/ascii.h"

namespace pgnkit::pgn {

struct PlainComment {
  static constexpr std::int32_t none = std::numeric_limits<std::int32_t>::min();

  std::int32_t clock_ms = none;
  std::int32_t eval_millipawns = none;

  bool has_clock() const { return clock_ms != none; }
  bool has_eval() const { return eval_millipawns != none; }
};

namespace detail {

/// Moves past "[%clk 0:04:55]" or "[%clk 0:04:55.3]", if it stands there.
inline std::int32_t take_plain_clock(const char*& at) {
  const char* const time = at + std::string_view("[%clk ").size();
  // Each digit becomes its value and each colon 0. Adding the limits lets any other byte reach 0x80.
  const std::uint64_t bytes = text::load_word(time) ^ text::load_word("0:00:00]");
  const std::uint64_t strays = (bytes | (bytes + 0x0076767F76767F76)) & 0x0080808080808080;
  if (((text::load_word(at) ^ text::load_word("[%clk 0:")) << 16 | strays) != 0) return PlainComment::none;
  // Each byte gains ten times the one before it, which makes numbers of the minutes and the seconds.
  const std::uint64_t pairs = bytes + (bytes << 8) * 10;
  const auto part = [pairs](int place) { return static_cast<std::int32_t>((pairs >> (8 * place)) & 0xFF); };
  const std::int32_t ms = (part(0) * 3600 + part(3) * 60 + part(6)) * 1000;
  if (time[7] == ']') {
    at = time + 8;
    return ms;
  }
  if (time[7] != '.' || !text::is_digit(time[8]) || time[9] != ']') return PlainComment::none;
  at = time + 10;
  return ms + 100 * (time[8] - '0');
}

/// Moves past "[%eval -12.35]" or "[%eval 0.2]", which `at` is known to begin, if that is its form.
inline std::int32_t take_plain_eval(const char*& at) {
  const char* next = at + std::string_view("[%eval ").size();
  const bool negative = *next == '-';
  next += static_cast<int>(negative);
  std::int32_t value = 0;
  const char* const first = next;
  for (; text::is_digit(*next) && next - first < 3; ++next) value = value * 10 + (*next - '0');
  if (next == first || *next != '.' || !text::is_digit(next[1])) return PlainComment::none;
  const bool hundredths = text::is_digit(next[2]);
  value = value * 1000 + (next[1] - '0') * 100 + (hundredths ? (next[2] - '0') * 10 : 0);
  next += hundredths ? 3 : 2;
  if (*next != ']') return PlainComment::none;
  at = next + 1;
  return negative ? -value : value;
}

}  // namespace detail

/// Of a comment with its braces, in a padded text. It has neither measure if the comment holds anything else.
inline PlainComment read_plain_comment(std::string_view comment) {
  const auto skip_space = [](const char*& at) {
    if (*at == ' ') ++at;
  };
  PlainComment plain;
  const char* at = &comment.front() + 1;
  skip_space(at);
  if ((text::load_word(at) ^ text::load_word("[%eval 0")) << 8 == 0) {
    plain.eval_millipawns = detail::take_plain_eval(at);
    skip_space(at);
  }
  plain.clock_ms = detail::take_plain_clock(at);
  skip_space(at);
  return at == &comment.back() && comment.front() == '{' ? plain : PlainComment{};
}

}  // namespace pgnkit::pgn
