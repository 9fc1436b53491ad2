// A growing run of output text that can be written through a bare pointer.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace pgnkit::text {

inline constexpr std::size_t integer_room = 20;

/// Writes without a terminator and returns the end.
template <std::integral Integer>
char* write_integer(char* out, Integer integer) {
  if (static_cast<std::make_unsigned_t<Integer>>(integer) >= 10'000) [[unlikely]]
    return std::to_chars(out, out + integer_room, integer).ptr;
  // Without a branch on the number of digits, which clocks and ratings make hard to predict.
  const auto number = static_cast<std::uint32_t>(static_cast<std::make_unsigned_t<Integer>>(integer));
  const std::uint32_t hundreds = number / 100;
  const std::uint32_t pairs = hundreds | (number - 100 * hundreds) << 16;
  const std::uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
  const std::uint32_t digits = tens | (pairs - 10 * tens) << 8;
  const int leading_zeros = __builtin_ctz(digits | 1U << 24) / 8;
  const std::uint32_t characters = (digits | 0x30303030) >> (8 * leading_zeros);
  std::memcpy(out, &characters, sizeof characters);
  return out + 4 - leading_zeros;
}

inline char* write_text(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

/// Copies `step` bytes at a time, and so reads and writes up to that many beyond the text.
template <std::size_t step>
char* write_padded(char* out, std::string_view text) {
  std::size_t at = 0;
  do {
    std::memcpy(out + at, text.data() + at, step);
  } while ((at += step) < text.size());
  return out + text.size();
}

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
    char* const out = room(text.size());
    if (!text.empty()) std::memcpy(out, text.data(), text.size());
    end_ = out + text.size();
    return *this;
  }
  Buffer& operator<<(char character) { return *this << std::string_view{&character, 1}; }
  template <std::integral Integer>
  Buffer& operator<<(Integer number) {
    end_ = write_integer(room(integer_room), number);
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
