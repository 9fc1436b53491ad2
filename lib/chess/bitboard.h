// A set of squares in one machine word. Bit 0 is a1 and bit 63 is h8.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "chess/types.h"

namespace pgnkit::chess {

class Bitboard {
 public:
  constexpr Bitboard() = default;
  constexpr explicit Bitboard(std::uint64_t bits) : bits_(bits) {}
  // NOLINTNEXTLINE(google-explicit-constructor): a square is a set of one, which keeps board algebra short.
  constexpr Bitboard(Square square) : bits_(std::uint64_t{1} << square) {}

  static constexpr Bitboard file(int file) { return Bitboard{0x0101010101010101ULL << file}; }
  static constexpr Bitboard rank(int rank) { return Bitboard{0xFFULL << (8 * rank)}; }
  static constexpr Bitboard back_rank(Color color) { return Bitboard{0xFFULL << (56 * color)}; }
  static constexpr Bitboard all() { return ~Bitboard{}; }

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool any() const { return bits_ != 0; }
  constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr bool contains(Square square) const { return ((bits_ >> square) & 1) != 0; }
  constexpr int count() const { return std::popcount(bits_); }

  constexpr Square first() const {
    assert(any());
    return static_cast<Square>(__builtin_ctzll(bits_));
  }
  constexpr Square last() const {
    assert(any());
    return static_cast<Square>(63 - __builtin_clzll(bits_));
  }

  /// These squares if `condition` holds, else none. Compiles without a branch.
  constexpr Bitboard only_if(bool condition) const { return Bitboard{bits_ & -std::uint64_t{condition}}; }

  /// Each square one rank further from `color`'s side.
  constexpr Bitboard forward(Color color) const { return Bitboard{color == white ? bits_ << 8 : bits_ >> 8}; }
  constexpr Bitboard west() const { return Bitboard{(*this - file(0)).bits_ >> 1}; }
  constexpr Bitboard east() const { return Bitboard{(*this - file(7)).bits_ << 1}; }

  friend constexpr Bitboard operator&(Bitboard a, Bitboard b) { return Bitboard{a.bits_ & b.bits_}; }
  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) { return Bitboard{a.bits_ | b.bits_}; }
  friend constexpr Bitboard operator^(Bitboard a, Bitboard b) { return Bitboard{a.bits_ ^ b.bits_}; }
  /// Set difference.
  friend constexpr Bitboard operator-(Bitboard a, Bitboard b) { return Bitboard{a.bits_ & ~b.bits_}; }
  constexpr Bitboard operator~() const { return Bitboard{~bits_}; }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }
  constexpr bool operator==(const Bitboard&) const = default;

  // A bitboard is its own iterator, from a1 to h8.
  constexpr Bitboard begin() const { return *this; }
  static constexpr Bitboard end() { return {}; }
  constexpr Square operator*() const { return first(); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  std::uint64_t bits_ = 0;
};

inline constexpr Bitboard light_squares{0x55AA55AA55AA55AAULL};
inline constexpr Bitboard dark_squares = ~light_squares;
inline constexpr Bitboard back_ranks = Bitboard::rank(0) | Bitboard::rank(7);

}  // namespace pgnkit::chess
