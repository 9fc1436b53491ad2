// Lends out objects that are costly to make. A thread gets one that it had before if it can, as that one may
// still be in its core's cache.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace pgnkit::batch {

/// Owns all that it made, lent or not. Any thread may call it.
template <class T>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<T>()> make) : make_(std::move(make)) {}

  T& take() {
    const std::scoped_lock lock(mutex_);
    const std::thread::id self = std::this_thread::get_id();
    auto entry =
        std::ranges::find_if(entries_, [self](const Entry& e) { return e.idle && e.last_user == self; });
    if (entry == entries_.end()) entry = std::ranges::find(entries_, true, &Entry::idle);
    if (entry == entries_.end()) entry = entries_.insert(entry, {make_(), self, true});
    entry->idle = false;
    entry->last_user = self;
    return *entry->item;
  }

  void give_back(T& item) {
    const std::scoped_lock lock(mutex_);
    std::ranges::find(entries_, &item, [](const Entry& entry) { return entry.item.get(); })->idle = true;
  }

  /// Comes back by itself when its last user lets go, which must be before the pool ends.
  std::shared_ptr<T> share() {
    return {&take(), [this](T* item) { give_back(*item); }};
  }

 private:
  struct Entry {
    std::unique_ptr<T> item;
    std::thread::id last_user;
    bool idle;
  };

  std::function<std::unique_ptr<T>()> make_;
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace pgnkit::batch
