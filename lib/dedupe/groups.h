// Sorts the games that may have copies into groups, and chooses what to keep of each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "dedupe/card.h"
#include "dedupe/compare.h"

namespace pgnkit::dedupe {

/// Hears of one group at a time, game by game, since a group may be too large to hold.
class GroupListener {
 public:
  virtual ~GroupListener() = default;

  /// With `Relation::copy`, `first` is kept and the others are dropped. Otherwise the group is a doubt,
  /// which drops nothing.
  virtual void begin(Relation relation, const Card& first) = 0;
  virtual void add(const Card& other, const Card& first) = 0;
  virtual void end() = 0;
};

/// What stays in memory of a game.
struct Suspect {
  std::uint64_t key;  ///< see `rough_key`
  std::uint32_t surnames_hash;
  std::uint32_t fields_hash;
  CardFile::Place card;
};
static_assert(sizeof(Suspect) == 32);

/// Each game that is dropped has been compared with the one that is kept in its place.
void find_groups(std::vector<Suspect> suspects, CardFile& cards, Prefixes prefixes, GroupListener& listener);

}  // namespace pgnkit::dedupe
