#include "stats/listing.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace pgnkit::stats {
namespace {

double merit_of(const Score& score, Order order) {
  if (order == Order::key) return 0;
  if (order == Order::games) return static_cast<double>(score.games());
  const Figures figures = Figures::of(score);
  return (order == Order::score ? figures.score : figures.performance)
      .value_or(std::numeric_limits<double>::lowest());
}

struct Ranked {
  double merit;
  const Group* group;

  bool operator<(const Ranked& other) const {
    return merit != other.merit ? merit > other.merit : group->key < other.group->key;
  }
};

}  // namespace

Listing::Listing(const Statistics& statistics, List which, Selection selection)
    : list(which), grouping(grouping_of(which, statistics.question)) {
  if (list == List::speeds || list == List::terminations || list == List::months) selection = {};
  std::vector<Ranked> ranked;
  ranked.reserve(statistics[list].size());
  for (const Group& group : statistics[list].all()) {
    if (group.score.games() < selection.min_games) continue;
    ranked.push_back({merit_of(group.score, selection.order.value_or(Order::games)), &group});
  }
  if (selection.top && *selection.top < ranked.size()) {
    std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(*selection.top),
                     ranked.end());
    ranked.resize(*selection.top);
  }
  if (!selection.order && grouping.is_ordered()) {
    for (Ranked& entry : ranked) entry.merit = 0;
  }
  std::sort(ranked.begin(), ranked.end());
  rows.reserve(ranked.size());
  for (const Ranked& entry : ranked) rows.push_back(entry.group);
  left_out = statistics[list].size() - rows.size();
}

std::span<const FigureColumn> figure_columns(const Grouping& grouping) {
  static constexpr auto columns = std::to_array<FigureColumn>({
      {"score", &Figures::score, 4},
      {"score_low", &Figures::score_low, 4},
      {"score_high", &Figures::score_high, 4},
      {"mean_rating", &Figures::mean_rating, 1},
      {"mean_opponent_rating", &Figures::mean_opponent_rating, 1},
      {"performance", &Figures::performance, 1},
      {"elo_difference", &Figures::elo_difference, 1},
      {"elo_low", &Figures::elo_low, 1},
      {"elo_high", &Figures::elo_high, 1},
  });
  constexpr std::size_t elo_columns = 3;
  return std::span(columns).first(columns.size() -
                                  (grouping.view() == Grouping::View::first_by_name ? 0 : elo_columns));
}

text::Buffer& operator<<(text::Buffer& out, Rounded number) {
  constexpr std::size_t room = 40;  // for any ratio of counts
  const bool shows_as_zero = number.value < 0 && number.value * std::pow(10, number.places) >= -0.5;
  char* const begin = out.room(room);
  out.advance_to(std::to_chars(begin, begin + room, shows_as_zero ? 0 : number.value,
                               std::chars_format::fixed, number.places)
                     .ptr);
  return out;
}

}  // namespace pgnkit::stats
