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
  static constexpr std::uint64_t vacant = 0x100;  // the key of no word, not even an empty one

  struct Entry {
    std::uint64_t key = vacant;
    Lexeme lexeme;
  };

 public:
  static constexpr std::size_t longest_word = 7;

  /// Of a word from which 8 bytes can be read; `mask` has the bits of those that belong to it. Words hold no
  /// space, so no byte of a key is 0 until the word ends.
  static std::uint64_t key(const char* word, std::uint64_t mask) {
    return (text::load_word(word) ^ 0x2020202020202020) & mask;
  }

  /// Fits in a register, and lasts until the next `insert`.
  class View {
   public:
    explicit View(const Entry* entries) : entries_(entries) {}

    const Lexeme* find(std::uint64_t key) const {
      const Entry* entry = entries_ + home_of(key);
      for (; entry->key != key; ++entry) [[unlikely]] {
        if (entry->key == vacant) return nullptr;
      }
      return &entry->lexeme;
    }

   private:
    const Entry* entries_;
  };
  View view() const { return View(entries_.data()); }

  /// A word that is not in the cache.
  void insert(std::uint64_t key, Lexeme lexeme) {
    if (++size_ > most_words) *this = {};
    std::size_t slot = home_of(key);
    while (entries_[slot].key != vacant) ++slot;
    entries_[slot] = {key, lexeme};
  }

 private:
  static constexpr int slot_bits = 14;
  static constexpr std::size_t homes = std::size_t{1} << slot_bits;
  static constexpr std::size_t most_words = homes / 2;

  static std::size_t home_of(std::uint64_t key) { return (key * 0x9E3779B97F4A7C15) >> (64 - slot_bits); }

  // A search need never wrap around.
  std::vector<Entry> entries_ = std::vector<Entry>(homes + most_words);
  std::size_t size_ = 0;
};

}  // namespace pgnkit::pgn
