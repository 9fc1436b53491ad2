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

}  // namespace pgnkit::pgn
