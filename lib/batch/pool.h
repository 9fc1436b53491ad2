// Lends out objects that are costly to make, the most recently used first, as that one is still in cache.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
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
    if (idle_.empty()) {
      idle_.reserve(all_.size() + 1);
      return *all_.emplace_back(make_());
    }
    T& item = *idle_.back();
    idle_.pop_back();
    return item;
  }

  void give_back(T& item) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(&item);
  }

  /// Comes back by itself when its last user lets go, which must be before the pool ends.
  std::shared_ptr<T> share() {
    return {&take(), [this](T* item) { give_back(*item); }};
  }

 private:
  std::function<std::unique_ptr<T>()> make_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> idle_;
};

}  // namespace pgnkit::batch
