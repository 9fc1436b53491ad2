#include "text/names.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "text/ascii.h"

namespace pgnkit::text {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (lowered(letter) == lowered(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t comma = std::min(list.find(',', at), list.size());
    if (const std::string_view item = trimmed(list.substr(at, comma - at)); !item.empty())
      items.push_back(item);
    at = comma + 1;
  }
  return items;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
  const auto distance = [&](std::string_view candidate) { return edit_distance(name, candidate); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  return nearest != known.end() && distance(*nearest) <= 1 + name.size() / 3 ? *nearest : std::string_view{};
}

std::invalid_argument unknown_name(std::string_view what, std::string_view name,
                                   std::span<const std::string_view> known) {
  const std::string_view nearest = nearest_name(name, known);
  return std::invalid_argument(fmt::format("there is no {} '{}'; {}", what, name,
                                           !nearest.empty()
                                               ? fmt::format("did you mean '{}'?", nearest)
                                               : fmt::format("choose from {}", fmt::join(known, ", "))));
}

}  // namespace pgnkit::text
