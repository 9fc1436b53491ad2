// A growing run of output text that can be written through a bare pointer.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace pgnkit::text {

class Buffer {
 public:
  Buffer() { grow(0); }

  /// Where to write up to `bytes` more. Follow with `advance_to`.
  char* room(std::size_t bytes) {
    if (static_cast<std::size_t>(limit_ - end_) < bytes) [[unlikely]]
      grow(bytes);
    return end_;
  }
  void advance_to(char* end) { end_ = end; }

  Buffer& operator<<(std::string_view text) {
    end_ = std::copy_n(text.data(), text.size(), room(text.size()));
    return *this;
  }
  Buffer& operator<<(char character) { return *this << std::string_view{&character, 1}; }
  template <std::integral Integer>
  Buffer& operator<<(Integer number) {
    char* const out = room(20);
    end_ = std::to_chars(out, out + 20, number).ptr;
    return *this;
  }

  template <typename... Args>
  void format(fmt::format_string<Args...> pattern, Args&&... args) {
    *this << fmt::format(pattern, std::forward<Args>(args)...);
  }

  std::string_view view() const { return {bytes_.get(), size()}; }
  std::size_t size() const { return end_ - bytes_.get(); }
  bool empty() const { return size() == 0; }
  void truncate(std::size_t size) { end_ = bytes_.get() + size; }
  void replace(std::size_t offset, char character) { bytes_[offset] = character; }
  void clear() { truncate(0); }

 private:
  [[gnu::noinline]] void grow(std::size_t bytes) {
    const std::size_t capacity = 2 * size() + bytes + 256;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    end_ = std::copy(bytes_.get(), end_, larger.get());
    bytes_ = std::move(larger);
    limit_ = bytes_.get() + capacity;
  }

  std::unique_ptr<char[]> bytes_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace pgnkit::text
