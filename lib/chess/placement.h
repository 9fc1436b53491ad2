// Reads the first field of a FEN. It only accepts or refuses, and so needs no branch or store that depends
// on a character: the board is gathered in registers, as one bitboard for each bit of a piece's code.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "chess/board.h"

namespace pgnkit::chess {
namespace detail {

/// The three bits of a role, and then the colour.
using Planes = std::uint64_t __attribute__((vector_size(32)));

/// What some characters say, with their first square in bit 0.
struct alignas(64) Stretch {
  Planes planes{};
  std::uint64_t slashes = 0;
  std::uint64_t squares = 0;

  /// `front` has fewer than 64 squares.
  void prepend(const Stretch& front) {
    planes = (planes << front.squares) | front.planes;
    slashes = (slashes << front.squares) | front.slashes;
    squares += front.squares;
  }
};

constexpr Stretch stretch_of(char sign) {
  if (sign == '/') return {.slashes = 1};
  if (is_rank_digit(sign)) return {.squares = static_cast<std::uint64_t>(sign - '0')};
  const Role role = role_of_letter(sign);
  if (role == no_role) return {};
  return {.planes = Planes{role & 1U, (role >> 1) & 1U, (role >> 2) & 1U, sign >= 'a'}, .squares = 1};
}

inline constexpr std::array<Stretch, 256> stretches = [] {
  std::array<Stretch, 256> table{};
  for (int sign = 0; sign < 128; ++sign) table[sign] = stretch_of(static_cast<char>(sign));
  return table;
}();

/// The text starts at a8, and a bitboard at a1.
inline Bitboard from_text_order(std::uint64_t bits) { return Bitboard{__builtin_bswap64(bits)}; }

}  // namespace detail

/// Onto an empty board, which stays empty if `text` is no placement.
inline bool read_placement(std::string_view text, Board& board) {
  // Two halves side by side, as each step must wait for the one before.
  const auto sign_at = [text](std::size_t at) -> auto& {
    return detail::stretches[static_cast<unsigned char>(text[at])];
  };
  const std::size_t half = text.size() / 2;
  detail::Stretch front;
  detail::Stretch whole;
  if (text.size() % 2 != 0) whole.prepend(sign_at(2 * half));
  for (std::size_t at = half; at > 0; --at) {
    front.prepend(sign_at(at - 1));
    whole.prepend(sign_at(half + at - 1));
  }
  if (front.squares >= 64) return false;
  whole.prepend(front);

  const Bitboard ones = detail::from_text_order(whole.planes[0]);
  const Bitboard twos = detail::from_text_order(whole.planes[1]);
  const Bitboard fours = detail::from_text_order(whole.planes[2]);
  const Bitboard blacks = detail::from_text_order(whole.planes[3]);

  // Each piece and each run of empty squares takes one character, and each rank but the first a slash.
  // Two digits in a row, or any other character, make the text longer than that.
  const Bitboard vacant = ~(ones | twos | fours);
  if (whole.squares != 64 || detail::from_text_order(whole.slashes) != Bitboard::file(0) - a8 ||
      std::ssize(text) != (~(vacant & vacant.east())).count() + 7) {
    return false;
  }
#pragma GCC unroll 6
  for (const Role role : all_roles) {
    const auto with = [role](int bit, Bitboard plane) { return (role & bit) != 0 ? plane : ~plane; };
    const Bitboard men = with(1, ones) & with(2, twos) & with(4, fours);
    for (const Square square : men - blacks) board.put(square, white, role);
    for (const Square square : men& blacks) board.put(square, black, role);
  }
  return true;
}

}  // namespace pgnkit::chess
