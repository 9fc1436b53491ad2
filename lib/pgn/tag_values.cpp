#include "pgn/tag_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <string>

#include "text/ascii.h"

namespace pgnkit::pgn {
namespace {

using text::is_digit;

struct DatePart {
  int value = 0;  // 0 when a digit is unknown
  std::size_t width = 0;
};

DatePart take_date_part(std::string_view& rest) {
  DatePart part;
  bool known = true;
  for (; part.width < std::min<std::size_t>(rest.size(), 9); ++part.width) {
    const char digit = rest[part.width];
    if (!is_digit(digit) && digit != '?') break;
    known &= digit != '?';
    part.value = part.value * 10 + (digit - '0');
  }
  rest.remove_prefix(part.width);
  if (!known) part.value = 0;
  return part;
}

std::optional<Date> if_possible(Date date) {
  using namespace std::chrono;
  if (date.month > 12 || date.day > 31) return std::nullopt;
  // An unknown year may be a leap year, and an unknown month a long one.
  const year_month_day day_in_calendar{year{date.year != 0 ? date.year : 2000},
                                       month{static_cast<unsigned>(std::max(date.month, 1))},
                                       day{static_cast<unsigned>(std::max(date.day, 1))}};
  return day_in_calendar.ok() ? std::optional{date} : std::nullopt;
}

}  // namespace

bool is_placeholder(std::string_view value) {
  return std::ranges::all_of(value, [](char c) { return c == '?' || c == '-' || c == ' '; });
}

std::optional<Date> parse_date(std::string_view value) {
  std::string_view rest = text::trimmed(value);
  std::array<DatePart, 3> parts{};
  for (DatePart& part : parts) {
    part = take_date_part(rest);
    if (!rest.empty() && (rest.front() == '.' || rest.front() == '-' || rest.front() == '/'))
      rest.remove_prefix(1);
  }
  const auto [first, second, third] = parts;
  // A time of day may follow a whole date.
  if (!rest.empty() && (third.width == 0 || (rest.front() != ' ' && rest.front() != 'T')))
    return std::nullopt;
  if (first.width == 4 && second.width <= 2 && third.width <= 2)
    return if_possible({first.value, second.value, third.value});
  if (first.width == 8 && second.width == 0) {
    return if_possible({first.value / 10000, first.value / 100 % 100, first.value % 100});
  }
  if (first.width <= 2 && second.width <= 2 && third.width == 4) {
    const auto european = if_possible({third.value, second.value, first.value});
    const auto american = if_possible({third.value, first.value, second.value});
    if (european && american && european != american) return Date{third.value, 0, 0};
    return european ? european : american;
  }
  return value.find_first_not_of("?.- ") == std::string_view::npos ? std::optional{Date{}} : std::nullopt;
}

std::optional<int> parse_rating(std::string_view value) {
  value = text::trimmed(value);
  int rating = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), rating);
  const std::string_view rest = value.substr(end - value.data());
  const bool fraction = rest.starts_with('.') && std::ranges::all_of(rest.substr(1), is_digit);
  if (error != std::errc{} || rating < 0 || !(rest.empty() || rest == "?" || fraction)) return std::nullopt;
  return rating;
}

std::optional<std::uint32_t> parse_count(std::string_view value) {
  value = text::trimmed(value);
  std::uint32_t count = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), count);
  return error == std::errc{} && end == value.data() + value.size() ? std::optional{count} : std::nullopt;
}

std::optional<chess::Variant> parse_variant(std::string_view value) {
  if (value == "Standard" || is_placeholder(value)) return chess::Variant::standard;
  constexpr auto standard = std::to_array<std::string_view>(
      {"standard", "normal", "chess", "classical", "standardchess", "fromposition", "oddschess"});
  constexpr auto chess960 =
      std::to_array<std::string_view>({"chess960", "960", "fischerandom", "fischerrandom",
                                       "fischerrandomchess", "frc", "dfrc", "freestyle", "wildfr"});
  std::string name;
  for (const char character : value) {
    if (text::is_alphanumeric(character) || !text::is_ascii(character)) name += text::lowered(character);
  }
  if (std::ranges::find(standard, name) != standard.end()) return chess::Variant::standard;
  if (std::ranges::find(chess960, name) != chess960.end()) return chess::Variant::chess960;
  return std::nullopt;
}

}  // namespace pgnkit::pgn
