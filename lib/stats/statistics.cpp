#include "stats/statistics.h"

#include <algorithm>
#include <stdexcept>

#include "stats/key.h"

namespace pgnkit::stats {

std::vector<List> lists_for(const Question& question) {
  std::vector<List> lists;
  if (question.sections.has(Section::overview)) {
    lists = {List::speeds, List::time_controls, List::terminations, List::months};
  }
  if (question.sections.has(Section::openings)) lists.push_back(List::openings);
  if (question.explore) lists.push_back(List::next_moves);
  if (!question.by.dimensions().empty()) lists.push_back(List::groups);
  return lists;
}

const Grouping& grouping_of(List list, const Question& question) {
  // The next moves borrow the names and types of two fields.
  static const std::array fixed{Grouping("speed"),      Grouping("time_control"), Grouping("termination"),
                                Grouping("year,month"), Grouping("eco,opening"),  Grouping("san,uci")};
  return list == List::groups ? question.by : fixed[static_cast<std::size_t>(list)];
}

bool Statistics::knows_any(List list) const {
  for (const Group& group : (*this)[list].all()) {
    for (std::string_view key = group.key; !key.empty();) {
      if (!record::is_missing(take_from_key(key))) return true;
    }
  }
  return false;
}

void Statistics::add(const Statistics& part) {
  games += part.games;
  failed_inputs += part.failed_inputs;
  longest_plies = std::max(longest_plies, part.longest_plies);
  counters += part.counters;
  clocks += part.clocks;
  for (const auto& [kind, count] : part.findings) findings[kind] += count;
  if (!part.first_faults.empty()) {
    first_faults.insert(first_faults.end(), part.first_faults.begin(), part.first_faults.end());
    std::ranges::sort(first_faults);
    if (first_faults.size() > faults_kept) first_faults.resize(faults_kept);
  }
  for (std::size_t i = 0; i < lists.size(); ++i) {
    lists[i] += part.lists[i];
    const bool overgrown = is_bounded(static_cast<List>(i)) && lists[i].size() > 2 * most_bounded_groups;
    if (overgrown) lists[i].keep_shortest(most_bounded_groups);
  }
}

void Statistics::trim() {
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (is_bounded(static_cast<List>(i))) lists[i].keep_shortest(most_bounded_groups);
  }
}

void Statistics::clear() {
  games = failed_inputs = longest_plies = 0;
  counters = {};
  clocks.clear();
  findings.clear();
  first_faults.clear();
  for (Groups& groups : lists) groups.clear();
}

void merge(Statistics& total, const Statistics& part) {
  if (const std::string difference = total.question.difference_from(part.question); !difference.empty()) {
    throw std::invalid_argument("it was counted with other options than what came before: " + difference);
  }
  total.add(part);
  total.trim();
}

}  // namespace pgnkit::stats
