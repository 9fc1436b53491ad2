// The meaning of tag values, in the spellings that the standard and the big sites use.
#pragma once

#include <compare>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "chess/types.h"

namespace pgnkit::pgn {

/// Empty, "?" or "-", as a writer says that it has no value.
bool is_placeholder(std::string_view value);

/// A part that is not known is 0.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;

  auto operator<=>(const Date&) const = default;
};

namespace detail {

/// Four bytes as one number, the first lowest.
inline std::uint32_t load_four(const char* text) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

/// The number that four such bytes spell.
inline std::optional<int> four_digits(std::uint32_t digits) {
  digits ^= 0x30303030;
  if (((digits | (digits + 0x76767676)) & 0x80808080) != 0) return std::nullopt;
  const std::uint32_t pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF;
  return static_cast<int>((pairs & 0xFF) * 100 + (pairs >> 16));
}

std::optional<Date> parse_any_date(std::string_view value);
std::optional<int> parse_any_rating(std::string_view value);

}  // namespace detail

/// Reads "2024.03.09", "2024.??.??", "2024-3-9", "20240309" and "2024". Of "09.03.2024" it keeps only
/// the year, unless just one order of day and month is possible. Nothing for a date that cannot be.
inline std::optional<Date> parse_date(std::string_view value) {
  // The standard's form, on a day that every month has, is read in line.
  if (value.size() == 10 && value[4] == '.' && value[7] == '.') {
    const std::uint32_t month_and_day =
        (detail::load_four(&value[5]) & 0xFFFF) | (detail::load_four(&value[6]) & 0xFFFF0000);
    const std::optional<int> year = detail::four_digits(detail::load_four(&value.front()));
    const std::optional<int> rest =
        month_and_day == detail::load_four("????") ? 0 : detail::four_digits(month_and_day);
    if (year && rest && *rest / 100 <= 12 && *rest % 100 <= 28) return Date{*year, *rest / 100, *rest % 100};
  }
  return detail::parse_any_date(value);
}

/// Reads "2450", "2450.5" and a provisional "1500?".
inline std::optional<int> parse_rating(std::string_view value) {
  if (value.empty()) return std::nullopt;
  if (const std::optional<int> usual =
          value.size() == 4 ? detail::four_digits(detail::load_four(&value.front())) : std::nullopt)
    return usual;
  return detail::parse_any_rating(value);
}

std::optional<std::uint32_t> parse_count(std::string_view value);

/// Nothing for a game with other rules, such as crazyhouse.
std::optional<chess::Variant> parse_variant(std::string_view value);

/// The standard's values (9.8.1).
enum class Termination : std::uint8_t {
  normal,
  time_forfeit,
  abandoned,
  adjudication,
  rules_infraction,
  unterminated,
  death,
  emergency
};
std::string_view name(Termination termination);

/// Also reads Lichess's and engine matches' own values and Chess.com's English sentences.
std::optional<Termination> parse_termination(std::string_view value);

/// The first period of a time control.
struct TimeControl {
  std::optional<double> base_seconds;  ///< none without a clock, and for a fixed time a move
  std::optional<double> increment_seconds;
  /// By Lichess's classes, from "ultrabullet" to "correspondence"; empty when it cannot be told.
  std::string_view speed;
};

/// Reads "180+2", "600", "40/5400+30:1800", "10+0.1", "1/259200", "*180" and "-".
TimeControl parse_time_control(std::string_view value);

}  // namespace pgnkit::pgn
