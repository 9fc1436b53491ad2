// A position in 32 bytes, without its counters. Keys are exact, so no collision can hide a line.
#pragma once

#include <array>
#include <cstdint>

#include "chess/position.h"

namespace pgnkit::winnable {

/// Folds a value into a hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  const std::uint64_t product = (hash ^ value ^ (value >> 29)) * 0x9E3779B97F4A7C15;
  return product ^ (product >> 32);
}

class Key {
 public:
  explicit Key(const chess::Position& position);
  chess::Position position() const;

  std::uint64_t hash() const {
    std::uint64_t mixed = 0;
    for (const chess::Bitboard plane : planes_) mixed = mix(mixed, plane.bits());
    return mixed;
  }
  bool operator==(const Key&) const = default;

 private:
  // Four bits a square: three for the role and one for Black. The spare role 7 is a rook that may castle
  // or, off the back ranks, a pawn open to en passant. With Black to move, empty squares count as black.
  std::array<chess::Bitboard, 4> planes_;
};

}  // namespace pgnkit::winnable
