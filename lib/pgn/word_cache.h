// Remembers what short words mean. Archives use a few thousand words over and over, so nearly every
// move is read by one look-up, in whatever dialect it is written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "pgn/token.h"
#include "text/ascii.h"

namespace pgnkit::pgn {

class WordCache {
 public:
  static constexpr std::size_t longest_word = 7;

  /// Of a word of 1 to 8 bytes, from which 8 can be read. Words hold no space, so no byte of a key is 0.
  static std::uint64_t key(const char* word, std::size_t length) {
    return (text::load_word(word) ^ 0x2020202020202020) & (~std::uint64_t{0} >> (64 - 8 * length));
  }

  const Lexeme* find(std::uint64_t key) const {
    const Entry& entry = entries_[slot_for(key)];
    return entry.key == key ? &entry.lexeme : nullptr;
  }

  void insert(std::uint64_t key, Lexeme lexeme) {
    if (++size_ > capacity / 2) *this = {};
    entries_[slot_for(key)] = {key, lexeme};
  }

 private:
  struct Entry {
    std::uint64_t key;
    Lexeme lexeme;
  };

  static constexpr int slot_bits = 14;
  static constexpr std::size_t capacity = std::size_t{1} << slot_bits;

  std::size_t slot_for(std::uint64_t key) const {
    std::size_t slot = (key * 0x9E3779B97F4A7C15) >> (64 - slot_bits);
    while (entries_[slot].key != key && entries_[slot].key != 0) [[unlikely]]
      slot = (slot + 1) % capacity;
    return slot;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(capacity);
  std::size_t size_ = 0;
};

}  // namespace pgnkit::pgn
