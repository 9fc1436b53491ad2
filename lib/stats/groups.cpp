#include "stats/groups.h"

#include <tsl/robin_set.h>
#include <xxhash.h>

#include <algorithm>
#include <memory_resource>
#include <utility>
#include <vector>

namespace pgnkit::stats {
namespace {

std::string_view key_of(std::string_view key) { return key; }
std::string_view key_of(const Group* group) { return group->key; }

struct KeyHash {
  std::size_t operator()(const auto& keyed) const {
    return XXH3_64bits(key_of(keyed).data(), key_of(keyed).size());
  }
};

struct SameKey {
  using is_transparent = void;
  bool operator()(const auto& a, const auto& b) const { return key_of(a) == key_of(b); }
};

}  // namespace

struct Groups::Index {
  std::pmr::monotonic_buffer_resource keys;
  tsl::robin_set<Group*, KeyHash, SameKey, std::allocator<Group*>, /*StoreHash=*/true> by_key;
};

Groups::Groups() : index_(std::make_unique<Index>()) {}
Groups::Groups(Groups&&) noexcept = default;
Groups& Groups::operator=(Groups&&) noexcept = default;
Groups::~Groups() = default;

Score& Groups::operator[](std::string_view key) {
  if (const auto found = index_->by_key.find(key); found != index_->by_key.end()) return (*found)->score;
  auto* const kept = static_cast<char*>(index_->keys.allocate(key.size(), 1));
  std::ranges::copy(key, kept);
  Group& group = groups_.emplace_back(Group{{kept, key.size()}, {}});
  index_->by_key.insert(&group);
  return group.score;
}

Groups& Groups::operator+=(const Groups& other) {
  for (const Group& group : other.groups_) (*this)[group.key] += group.score;
  return *this;
}

void Groups::clear() {
  index_->by_key.clear();
  index_->keys.release();
  groups_.clear();
}

void Groups::keep_shortest(std::size_t count) {
  if (size() <= count) return;
  std::vector<const Group*> ranked(index_->by_key.begin(), index_->by_key.end());
  std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count), {},
                           [](const Group* group) { return std::pair{group->key.size(), group->key}; });
  ranked.resize(count);
  Groups kept;
  for (const Group* group : ranked) kept[group->key] = group->score;
  *this = std::move(kept);
}

}  // namespace pgnkit::stats
