// How the pieces move, as table look-ups.
#pragma once

#include <array>
#include <cstdint>

#include "chess/bitboard.h"
#include "chess/types.h"

namespace pgnkit::chess {

namespace detail {

template <typename T>
using BySquare = std::array<T, 64>;

/// All that one square sees on an empty board, in one cache line.
struct alignas(64) Sight {
  Bitboard diagonal, antidiagonal, rank, file, knight, king;
  std::array<Bitboard, 2> pawn;
};

// A line's six inner squares decide what a slider on it attacks. A multiplication packs them into
// an index ("kindergarten bitboards"). At 8 KiB these tables stay in the first-level cache beside a
// parser's data, which magic bitboards would not.
inline constexpr std::uint64_t files_to_index = 0x0202020202020202;
inline constexpr std::uint64_t ranks_to_index = 0x0080402010080400;

constexpr unsigned index_by_file(Bitboard blockers) { return (blockers.bits() * files_to_index) >> 58; }
constexpr unsigned index_by_rank(Bitboard on_a_file) { return (on_a_file.bits() * ranks_to_index) >> 58; }

struct Tables {
  BySquare<Sight> sight;
  std::array<std::array<Bitboard, 64>, 8> files_attacked;  // [slider's file][index], as whole files
  std::array<std::array<Bitboard, 64>, 8> ranks_attacked;  // [slider's rank][index], as whole ranks
  std::array<std::array<BySquare<Bitboard>, 8>, 2> origins;
  BySquare<std::array<Bitboard, 65>> between;  // the last column stands for no square, and is full
  BySquare<BySquare<Bitboard>> line;
};

// Hidden, so that position-independent code addresses it directly.
[[gnu::visibility("hidden")]] extern const Tables tables;

inline Bitboard slide_across_files(Square from, Bitboard line, Bitboard occupied) {
  return tables.files_attacked[file_of(from)][index_by_file(line & occupied)] & line;
}

inline Bitboard slide_along_file(Square from, Bitboard occupied) {
  const Bitboard file = tables.sight[from].file;
  const Bitboard on_a_file{(file & occupied).bits() >> file_of(from)};
  return tables.ranks_attacked[rank_of(from)][index_by_rank(on_a_file)] & file;
}

}  // namespace detail

inline Bitboard pawn_attacks(Color color, Square from) { return detail::tables.sight[from].pawn[color]; }
inline Bitboard knight_attacks(Square from) { return detail::tables.sight[from].knight; }
inline Bitboard king_attacks(Square from) { return detail::tables.sight[from].king; }

constexpr Bitboard pawn_attacks(Color color, Bitboard pawns) {
  return pawns.forward(color).west() | pawns.forward(color).east();
}

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  const detail::Sight& sight = detail::tables.sight[from];
  return detail::slide_across_files(from, sight.diagonal, occupied) |
         detail::slide_across_files(from, sight.antidiagonal, occupied);
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  return detail::slide_across_files(from, detail::tables.sight[from].rank, occupied) |
         detail::slide_along_file(from, occupied);
}

inline Bitboard attacks(Color color, Role role, Square from, Bitboard occupied) {
  switch (role) {
    case pawn: return pawn_attacks(color, from);
    case knight: return knight_attacks(from);
    case bishop: return bishop_attacks(from, occupied);
    case rook: return rook_attacks(from, occupied);
    case queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    case king: return king_attacks(from);
    case no_role: break;
  }
  return {};
}

/// Where such a piece could come from to reach `to` on an empty board. A pawn may step or capture.
inline Bitboard origins(Color color, Role role, Square to) { return detail::tables.origins[color][role][to]; }

/// The squares strictly between two squares; none unless they share a line.
inline Bitboard between(Square a, Square b) { return detail::tables.between[a][b]; }

/// Whether the way from `target` to the first of `sliders` is free. False if there is none.
inline bool first_is_unblocked(Square target, Bitboard sliders, Bitboard blockers) {
  std::uint64_t bits = sliders.bits();
  // Hides the value from the optimiser, which would branch on "none" and be mispredicted on every third move.
  asm("" : "+r"(bits));
  return (detail::tables.between[target][std::countr_zero(bits)] & blockers).empty();
}

/// The whole rank, file or diagonal through two squares, if there is one.
inline Bitboard line_through(Square a, Square b) { return detail::tables.line[a][b]; }

}  // namespace pgnkit::chess
