// The meaning of tag values, in the spellings that the standard and the big sites use.
#pragma once

#include <compare>
#include <cstdint>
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

/// Reads "2024.03.09", "2024.??.??", "2024-3-9", "20240309" and "2024". Of "09.03.2024" it keeps only
/// the year, unless just one order of day and month is possible. Nothing for a date that cannot be.
std::optional<Date> parse_date(std::string_view value);

/// Reads "2450", "2450.5" and a provisional "1500?".
std::optional<int> parse_rating(std::string_view value);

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
