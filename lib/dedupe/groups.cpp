#include "dedupe/groups.h"

#include <algorithm>
#include <bitset>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace pgnkit::dedupe {
namespace {

using Suspects = std::span<const Suspect>;

/// So many versions are compared pair by pair. A larger crowd is first split up.
constexpr std::size_t most_versions = 128;

bool same_key(const Suspect& a, const Suspect& b) { return a.key == b.key; }
bool same_surnames(const Suspect& a, const Suspect& b) { return a.surnames_hash == b.surnames_hash; }
bool same_fields(const Suspect& a, const Suspect& b) {
  return same_surnames(a, b) && a.fields_hash == b.fields_hash;
}

template <typename Same>
Suspects first_run(Suspects suspects, Same same) {
  const auto end =
      std::ranges::find_if(suspects, [&](const Suspect& next) { return !same(suspects[0], next); });
  return {suspects.begin(), end};
}

template <typename Same, typename Visit>
void for_each_run(Suspects suspects, Same same, Visit visit) {
  while (!suspects.empty()) {
    const Suspects run = first_run(suspects, same);
    visit(run);
    suspects = suspects.subspan(run.size());
  }
}

/// Of two equals, the earlier is the better.
bool is_better(const Card& a, const Card& b) {
  return std::tie(a.richness(), b.facts().ordinal) > std::tie(b.richness(), a.facts().ordinal);
}

/// Records that say the same about their game. The best stands for all, so that a million copies cost
/// no more memory than two.
struct Version {
  Suspects records;
  const Suspect* best_record;
  Card best;
  std::bitset<most_versions> copies = {};
  std::bitset<most_versions> conflicts = {};
  /// Two of its copies that contradict each other, which makes it unsafe to join either.
  std::optional<std::pair<std::size_t, std::size_t>> torn_between = {};
  std::optional<std::size_t> keeper = {};  ///< the version that it gives way to
};

class Judge {
 public:
  Judge(CardFile& cards, Prefixes prefixes, GroupListener& listener)
      : cards_(cards), prefixes_(prefixes), listener_(listener) {}

  void judge_crowd(Suspects crowd) {
    if (is_small(crowd)) return judge(crowd);
    for_each_run(crowd, same_surnames, [&](Suspects namesakes) {
      if (is_small(namesakes)) return judge(namesakes);
      for_each_run(namesakes, same_fields, [&](Suspects alike) { judge(alike); });
    });
  }

 private:
  static bool is_small(Suspects suspects) {
    std::size_t versions = 0;
    for_each_run(suspects, same_fields, [&](Suspects) { ++versions; });
    return versions <= most_versions;
  }

  void judge(Suspects suspects) {
    if (suspects.size() < 2) return;
    load_versions(suspects);
    relate_versions();
    for (Version& version : versions_) version.torn_between = find_conflict(version);
    choose_keepers();
    for (std::size_t index = 0; index < versions_.size(); ++index) {
      if (versions_[index].keeper) continue;
      tell_members(index);
      tell_doubt(index);
    }
  }

  void load_versions(Suspects suspects) {
    versions_.clear();
    for_each_run(suspects, same_fields, [&](Suspects records) {
      Version version{records, records.data(), cards_.get(records[0].card)};
      for (const Suspect& record : records.subspan(1)) {
        Card card = cards_.get(record.card);
        if (!is_better(card, version.best)) continue;
        version.best = std::move(card);
        version.best_record = &record;
      }
      versions_.push_back(std::move(version));
    });
    std::ranges::sort(versions_, is_better, &Version::best);
  }

  Relation& relation(std::size_t later, std::size_t earlier) {
    return relations_[later * most_versions + earlier];
  }

  void relate_versions() {
    for (std::size_t later = 0; later < versions_.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        Version& a = versions_[later];
        Version& b = versions_[earlier];
        const Relation found = relation(later, earlier) = compare(a.best, b.best, prefixes_);
        a.copies[earlier] = b.copies[later] = found == Relation::copy;
        a.conflicts[earlier] = b.conflicts[later] = is_conflict(found);
      }
    }
  }

  std::optional<std::pair<std::size_t, std::size_t>> find_conflict(const Version& version) const {
    for (std::size_t one = 0; one < versions_.size(); ++one) {
      if (!version.copies[one] || (version.copies & versions_[one].conflicts).none()) continue;
      std::size_t other = 0;
      while (!version.copies[other] || !versions_[one].conflicts[other]) ++other;
      return std::pair{one, other};
    }
    return std::nullopt;
  }

  // A keeper is not torn, so no two versions that give way to it contradict each other.
  void choose_keepers() {
    for (std::size_t later = 0; later < versions_.size(); ++later) {
      Version& version = versions_[later];
      for (std::size_t earlier = 0; earlier < later && !version.torn_between && !version.keeper; ++earlier) {
        const Version& better = versions_[earlier];
        if (version.copies[earlier] && !better.torn_between && !better.keeper) version.keeper = earlier;
      }
    }
  }

  void tell_members(std::size_t keeper) {
    // Alike records nearly always stand in one relation to the keeper, which then takes one reading.
    std::bitset<static_cast<std::size_t>(Relation::fits_several) + 1> found;
    found.set(static_cast<std::size_t>(Relation::copy));
    const Card& kept = versions_[keeper].best;
    for (std::size_t code = 0; code < found.size(); ++code) {
      const auto wanted = static_cast<Relation>(code);
      if (!found[code] || (wanted != Relation::copy && !is_doubt(wanted))) continue;
      bool begun = false;
      for_each_member(keeper, [&](const Card& card) {
        const Relation actual = compare(kept, card, prefixes_);
        found.set(static_cast<std::size_t>(actual));
        if (actual != wanted) return;
        if (!std::exchange(begun, true)) listener_.begin(wanted, kept);
        listener_.add(card, kept);
      });
      if (begun) listener_.end();
    }
  }

  template <typename Visit>
  void for_each_member(std::size_t keeper, Visit visit) const {
    for (std::size_t index = keeper; index < versions_.size(); ++index) {
      const Version& version = versions_[index];
      if (version.keeper.value_or(index) != keeper) continue;
      for (const Suspect& record : version.records) {
        if (&record != versions_[keeper].best_record) visit(cards_.get(record.card));
      }
    }
  }

  // One doubt a game keeps the report linear.
  void tell_doubt(std::size_t index) {
    const Version& version = versions_[index];
    if (version.torn_between) {
      listener_.begin(Relation::fits_several, version.best);
      for (const std::size_t other : {version.torn_between->first, version.torn_between->second})
        listener_.add(versions_[versions_[other].keeper.value_or(other)].best, version.best);
      return listener_.end();
    }
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      if (versions_[earlier].keeper || !is_doubt(relation(index, earlier))) continue;
      listener_.begin(relation(index, earlier), versions_[earlier].best);
      listener_.add(version.best, versions_[earlier].best);
      return listener_.end();
    }
  }

  CardFile& cards_;
  Prefixes prefixes_;
  GroupListener& listener_;
  std::vector<Version> versions_;  ///< the best first
  std::vector<Relation> relations_ = std::vector<Relation>(most_versions * most_versions);
};

}  // namespace

void find_groups(std::vector<Suspect> suspects, CardFile& cards, Prefixes prefixes, GroupListener& listener) {
  std::ranges::sort(suspects, {}, [](const Suspect& suspect) {
    return std::tie(suspect.key, suspect.surnames_hash, suspect.fields_hash, suspect.card.byte_offset);
  });

  // Taken in input order, the crowds make a report that follows the files, and reads that follow the disk.
  std::vector<std::pair<std::uint64_t, std::size_t>> crowds;
  crowds.reserve(suspects.size() / 2);
  for_each_run(suspects, same_key, [&](Suspects crowd) {
    const auto offset_of = [](const Suspect& suspect) { return suspect.card.byte_offset; };
    crowds.emplace_back(offset_of(std::ranges::min(crowd, {}, offset_of)), crowd.data() - suspects.data());
  });
  std::ranges::sort(crowds);

  Judge judge(cards, prefixes, listener);
  for (const auto& [offset, first] : crowds)
    judge.judge_crowd(first_run(Suspects(suspects).subspan(first), same_key));
}

}  // namespace pgnkit::dedupe
