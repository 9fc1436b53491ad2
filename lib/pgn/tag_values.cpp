#include "pgn/tag_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <string>
#include <utility>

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

inline std::optional<Date> if_possible(Date date) {
  using namespace std::chrono;
  if (date.month > 12 || date.day > 31) return std::nullopt;
  if (date.day <= 28) return date;
  // An unknown year may be a leap year, and an unknown month a long one.
  const year_month_day day_in_calendar{year{date.year != 0 ? date.year : 2000},
                                       month{static_cast<unsigned>(std::max(date.month, 1))},
                                       day{static_cast<unsigned>(std::max(date.day, 1))}};
  return day_in_calendar.ok() ? std::optional{date} : std::nullopt;
}

/// Takes up to nine digits from the front.
inline std::optional<double> take_whole_seconds(std::string_view& rest) {
  std::size_t digits = 0;
  int seconds = 0;
  for (; digits < std::min<std::size_t>(rest.size(), 9) && is_digit(rest[digits]); ++digits)
    seconds = seconds * 10 + (rest[digits] - '0');
  rest.remove_prefix(digits);
  return digits != 0 ? std::optional<double>{seconds} : std::nullopt;
}

/// Takes a number of seconds from the front.
std::optional<double> take_seconds(std::string_view& rest) {
  if (rest.empty() || !is_digit(rest.front())) return std::nullopt;
  double seconds = 0;
  const auto [end, error] =
      std::from_chars(rest.data(), rest.data() + rest.size(), seconds, std::chars_format::fixed);
  rest.remove_prefix(end - rest.data());
  return error == std::errc{} && seconds < 1e9 ? std::optional{seconds} : std::nullopt;
}

std::string_view speed_of(double seconds_for_forty_moves) {
  if (seconds_for_forty_moves < 30) return "ultrabullet";
  if (seconds_for_forty_moves < 180) return "bullet";
  if (seconds_for_forty_moves < 480) return "blitz";
  if (seconds_for_forty_moves < 1500) return "rapid";
  return seconds_for_forty_moves < 21600 ? "classical" : "correspondence";
}

}  // namespace

bool is_placeholder(std::string_view value) {
  return std::ranges::all_of(value, [](char c) { return c == '?' || c == '-' || c == ' '; });
}

std::optional<Date> detail::parse_any_date(std::string_view value) {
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

std::optional<int> detail::parse_any_rating(std::string_view value) {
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
  if (value == "Chess960") return chess::Variant::chess960;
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

std::string_view name(Termination termination) {
  constexpr auto names =
      std::to_array<std::string_view>({"normal", "time forfeit", "abandoned", "adjudication",
                                       "rules infraction", "unterminated", "death", "emergency"});
  return names[static_cast<std::size_t>(termination)];
}

std::optional<Termination> parse_termination(std::string_view value) {
  using enum Termination;
  if (value == "Normal") return normal;
  // Matched at the end, since Chess.com's sentences start with a name that can hold any word.
  constexpr auto endings = std::to_array<std::pair<std::string_view, Termination>>({
      {"time forfeit", time_forfeit},
      {"won on time", time_forfeit},
      {"timeout vs insufficient material", time_forfeit},
      {"abandoned", abandoned},
      {"stalled connection", abandoned},
      {"adjudication", adjudication},
      {"rules infraction", rules_infraction},
      {"illegal move", rules_infraction},
      {"unterminated", unterminated},
      {"death", death},
      {"emergency", emergency},
      {"normal", normal},
      {"checkmate", normal},
      {"resignation", normal},
      {"agreement", normal},
      {"repetition", normal},
      {"3-fold rep", normal},
      {"stalemate", normal},
      {"insufficient material", normal},
      {"50-move rule", normal},
  });
  value = text::trimmed(value);
  for (const auto& [ending, termination] : endings) {
    if (value.size() >= ending.size() &&
        text::equals_in_any_case(value.substr(value.size() - ending.size()), ending)) {
      return termination;
    }
  }
  return std::nullopt;
}

TimeControl parse_time_control(std::string_view value) {
  // The usual "180+2" needs none of what follows.
  std::string_view rest = value;
  if (const auto base = take_whole_seconds(rest); base && text::skip(rest, "+")) {
    if (const auto increment = take_whole_seconds(rest); increment && rest.empty())
      return {base, increment, speed_of(*base + 40 * *increment)};
  }
  rest = text::trimmed(value);
  if (rest == "-") return {std::nullopt, std::nullopt, "correspondence"};
  const auto skip = [&rest](std::string_view expected) { return text::skip(rest, expected); };
  // "1:30:00" is a clock's reading in units that cannot be told, and not three periods.
  const bool has_periods = rest.find_first_of("/+") < rest.find(':');
  if (!skip("*")) skip("hg");  // a sandglass
  std::optional<double> base = take_seconds(rest);
  double moves = 40;
  if (base && skip("/")) {
    if (rest == "move") return {std::nullopt, std::nullopt, speed_of(40 * *base)};
    moves = std::clamp(*base, 1.0, moves);
    base = take_seconds(rest);
  }
  const std::optional<double> increment = skip("+") ? take_seconds(rest) : 0;
  if (!base || !increment || !(rest.empty() || (rest.starts_with(':') && has_periods))) return {};
  return {base, increment, speed_of(*base * 40 / moves + 40 * *increment)};
}

}  // namespace pgnkit::pgn
