// Room for a whole pzstd frame. Only the pages that are written take up memory.
#pragma once

#include <cstddef>
#include <span>

namespace pgnkit::batch {

class LargeBuffer {
 public:
  /// The frames of `pzstd -19`, and so of Lichess's dumps.
  static constexpr std::size_t capacity = std::size_t{32} * 1024 * 1024;

  LargeBuffer();
  LargeBuffer(const LargeBuffer&) = delete;
  LargeBuffer& operator=(const LargeBuffer&) = delete;
  ~LargeBuffer();

  [[nodiscard]] std::span<char> bytes() const { return {static_cast<char*>(pages_), capacity}; }

 private:
  void* pages_;
};

}  // namespace pgnkit::batch
