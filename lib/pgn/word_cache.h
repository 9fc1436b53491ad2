// Remembers what short words mean. Archives use a few thousand words over and over, so nearly every
// move is read by one look-up, in whatever dialect it is written.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "pgn/token.h"
#include "text/ascii.h"

namespace pgnkit::pgn {

class WordCache {
  struct Entry {
    std::uint64_t key;
    Lexeme lexeme;
  };

 public:
  static constexpr std::size_t longest_word = 7;

  /// Of a word of 1 to 8 bytes, from which 8 can be read. Words hold no space, so no byte of a key is 0.
  static std::uint64_t key(const char* word, std::size_t length) {
    static constexpr auto first_bytes = std::to_array<std::uint64_t>(
        {0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF, ~0ULL});
    return (text::load_word(word) ^ 0x2020202020202020) & first_bytes[length];
  }

  /// Fits in a register, and lasts until the next `insert`.
  class View {
   public:
    explicit View(const Entry* entries) : entries_(entries) {}

    const Lexeme* find(std::uint64_t key) const {
      for (std::size_t slot = home_of(key);; slot = (slot + 1) % capacity) {
        if (entries_[slot].key == key) [[likely]]
          return &entries_[slot].lexeme;
        if (entries_[slot].key == 0) return nullptr;
      }
    }

   private:
    const Entry* entries_;
  };
  View view() const { return View(entries_.data()); }

  /// A word that is not in the cache.
  void insert(std::uint64_t key, Lexeme lexeme) {
    if (++size_ > capacity / 2) *this = {};
    std::size_t slot = home_of(key);
    while (entries_[slot].key != 0) slot = (slot + 1) % capacity;
    entries_[slot] = {key, lexeme};
  }

 private:
  static constexpr int slot_bits = 14;
  static constexpr std::size_t capacity = std::size_t{1} << slot_bits;

  static std::size_t home_of(std::uint64_t key) { return (key * 0x9E3779B97F4A7C15) >> (64 - slot_bits); }

  std::vector<Entry> entries_ = std::vector<Entry>(capacity);
  std::size_t size_ = 0;
};

}  // namespace pgnkit::pgn
