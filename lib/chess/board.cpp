#include "chess/board.h"

#include <cstring>

namespace pgnkit::chess {
namespace {

/// A rank's squares as a byte each.
constexpr std::array<std::uint64_t, 256> spread = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t files = 0; files < table.size(); ++files) {
    for (int file = 0; file < 8; ++file) table[files] |= ((files >> file) & 1) << (8 * file);
  }
  return table;
}();

}  // namespace

Board::Board(std::array<Bitboard, 2> by_color, std::array<Bitboard, 3> digits) : by_color_(by_color) {
  for (const Role role : all_roles) {
    const auto where = [&](int place) { return ((role >> place) & 1) != 0 ? digits[place] : ~digits[place]; };
    by_role_[role] = where(0) & where(1) & where(2);
  }
  for (std::size_t first = 0; first < roles_.size(); first += 8) {
    const auto digit = [&](int place) { return spread[(digits[place].bits() >> first) & 0xFF] << place; };
    const std::uint64_t rank = digit(0) | digit(1) | digit(2);
    std::memcpy(&roles_[first], &rank, sizeof rank);
  }
}

}  // namespace pgnkit::chess
