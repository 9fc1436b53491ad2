// A score for each key, in a form that millions of groups can afford.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string_view>

#include "stats/score.h"

namespace pgnkit::stats {

struct Group {
  std::string_view key;  ///< see key.h
  Score score;
};

class Groups {
 public:
  Groups();
  Groups(Groups&&) noexcept;
  Groups& operator=(Groups&&) noexcept;
  ~Groups();

  /// Makes the group if it is new.
  Score& operator[](std::string_view key);
  Groups& operator+=(const Groups& other);
  void clear();

  /// Keeps the groups with the shortest keys, and of equally long ones the first. Unlike the largest
  /// groups of a whole, these are among those kept in every part, so that their sums stay exact.
  void keep_shortest(std::size_t count);

  /// In no order that may show in a result.
  const std::deque<Group>& all() const { return groups_; }
  std::size_t size() const { return groups_.size(); }

 private:
  struct Index;

  std::deque<Group> groups_;  // grows without a second copy, and never moves a group
  std::unique_ptr<Index> index_;
};

}  // namespace pgnkit::stats
