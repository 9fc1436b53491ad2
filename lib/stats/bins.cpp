#include "stats/bins.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "stats/key.h"

namespace pgnkit::stats {
namespace {

struct Month {
  std::size_t year;
  std::size_t month;  // 0 if unknown

  std::size_t serial() const { return year * 12 + month - 1; }
  auto operator<=>(const Month&) const = default;
};

std::string name_of(Month month) {
  constexpr std::array names{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                             "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  return fmt::format("{} {}", names[month.month - 1], month.year);
}

std::map<Month, Count> dated_games(const Statistics& statistics) {
  std::map<Month, Count> months;
  for (const Group& group : statistics[List::months].all()) {
    std::string_view key = group.key;
    const auto take_up_to = [&key](std::int64_t most) -> std::size_t {
      const record::Value value = take_from_key(key);
      const auto* const number = std::get_if<std::int64_t>(&value);
      return number != nullptr && *number > 0 && *number <= most ? *number : 0;
    };
    if (const std::size_t year = take_up_to(9999); year != 0)
      months[{year, take_up_to(12)}] += group.score.games();
  }
  return months;
}

bool fits_by_month(const std::map<Month, Count>& months, std::size_t most) {
  return std::ranges::none_of(months, [](const auto& entry) { return entry.first.month == 0; }) &&
         months.rbegin()->first.serial() - months.begin()->first.serial() < most;
}

void drop_empty_ends(Bins& bins) {
  while (!bins.empty() && bins.back().count == 0) bins.pop_back();
  bins.erase(bins.begin(), std::ranges::find_if(bins, &Bin::count));
}

Bin range_bin(std::size_t first, std::size_t width) {
  return {width == 1 ? std::to_string(first) : fmt::format("{}–{}", first, first + width - 1), 0,
          std::to_string(first), first / width};
}

Bin open_bin(std::size_t first, std::size_t width) {
  return {fmt::format("{}+", first), 0, fmt::format("{}+", first), first / width};
}

}  // namespace

Bins labelled(const Counters& counters, Series series, const std::vector<std::string_view>& labels) {
  Bins bins;
  for (const std::string_view label : labels)
    bins.push_back({std::string(label), counters.at(series, bins.size())});
  return bins;
}

Bins length_bins(const Counters& counters, std::size_t moves_a_bin, std::size_t last_move) {
  Bins bins;
  for (std::size_t first = 0; first < last_move; first += moves_a_bin)
    bins.push_back(range_bin(first, moves_a_bin));
  bins.push_back(open_bin(last_move, moves_a_bin));
  const std::span<const Count> lengths = counters[Series::lengths];
  for (std::size_t plies = 0; plies < lengths.size(); ++plies) {
    bins[std::min((plies + 1) / 2 / moves_a_bin, bins.size() - 1)].count += lengths[plies];
  }
  drop_empty_ends(bins);
  return bins;
}

std::optional<std::size_t> median_length(const Counters& counters) {
  const std::span<const Count> lengths = counters[Series::lengths];
  const Count games = sum_of(lengths);
  Count so_far = 0;
  for (std::size_t plies = 0; plies + 1 < lengths.size() && games != 0; ++plies) {
    so_far += lengths[plies];
    if (2 * so_far >= games) return plies;
  }
  return std::nullopt;
}

Bins rating_bins(const Counters& counters, std::size_t width) {
  const Shape& shape = shape_of(Series::ratings);
  Bins bins;
  for (std::size_t i = 0; i < shape.size; ++i) {
    const std::size_t rating = i * shape.step;
    if (rating % width == 0)
      bins.push_back(i + 1 < shape.size ? range_bin(rating, width) : open_bin(rating, width));
    bins.back().count += counters.at(Series::ratings, i);
  }
  drop_empty_ends(bins);
  return bins;
}

Bins time_bins(const Statistics& statistics, std::size_t most) {
  const std::map<Month, Count> months = dated_games(statistics);
  if (months.empty()) return {};
  const Month first = months.begin()->first;
  const Month last = months.rbegin()->first;
  Bins bins;
  if (fits_by_month(months, most)) {
    for (std::size_t serial = first.serial(); serial <= last.serial(); ++serial) {
      const std::string label = name_of({serial / 12, serial % 12 + 1});
      bins.push_back({label, 0, label, bins.size()});
    }
    for (const auto& [month, games] : months) bins[month.serial() - first.serial()].count = games;
    return bins;
  }
  constexpr auto widths = std::to_array<std::size_t>({1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10'000});
  const std::size_t years = *std::ranges::find_if(
      widths, [&](std::size_t width) { return last.year / width - first.year / width < most; });
  for (std::size_t run = first.year / years; run <= last.year / years; ++run)
    bins.push_back(range_bin(run * years, years));
  for (const auto& [month, games] : months) bins[month.year / years - first.year / years].count += games;
  return bins;
}

std::string period_of(const Statistics& statistics) {
  const std::map<Month, Count> months = dated_games(statistics);
  if (months.empty()) return {};
  const bool by_month = fits_by_month(months, 36);
  const auto words = [by_month](Month month) {
    return by_month ? name_of(month) : std::to_string(month.year);
  };
  const std::string first = words(months.begin()->first);
  const std::string last = words(months.rbegin()->first);
  return first == last ? first : fmt::format("{} to {}", first, last);
}

}  // namespace pgnkit::stats
