// A move in a known position, with all that is needed to play it.
#pragma once

#include <cstdint>

#include "chess/types.h"

namespace pgnkit::chess {

struct alignas(8) Move {
  enum Kind : std::uint8_t { normal, promoting, en_passant, castling, null };

  Square from;
  Square to;  ///< in castling, the rook's square: the one spelling that suits Chess960 too
  Role role;
  Role captured;
  Role promotion;
  Kind kind;

  /// A pass, as annotators use to show a threat.
  static constexpr Move pass() { return {a1, a1, no_role, no_role, no_role, null}; }
  static constexpr Move castle(Square king_from, Square rook_from) {
    return {king_from, rook_from, king, no_role, no_role, castling};
  }
  static constexpr Move capture_en_passant(Square from, Square to) {
    return {from, to, pawn, pawn, no_role, en_passant};
  }

  constexpr bool is_capture() const { return captured != no_role; }
  /// FIDE 9.3: only these restart the count towards fifty moves.
  constexpr bool is_zeroing() const {
    // One comparison: the sum is 1 for a pawn's step, above 255 for a capture, and 0 or 2 to 6 otherwise.
    return ((role + (unsigned{captured} << 8)) ^ pawn) - 1 > king;
  }
  constexpr bool is_double_step() const { return (role == pawn) & ((from ^ to) == 16); }
  constexpr Square en_passant_victim() const { return square_at(file_of(to), rank_of(from)); }

  // Of castling only.
  constexpr Wing wing() const { return to > from ? Wing::kingside : Wing::queenside; }
  constexpr Square king_target() const { return square_at(wing() == Wing::kingside ? 6 : 2, rank_of(from)); }
  constexpr Square rook_target() const { return square_at(wing() == Wing::kingside ? 5 : 3, rank_of(from)); }

  /// Where the moving piece ends up.
  constexpr Square target() const { return kind == castling ? king_target() : to; }

  constexpr bool operator==(const Move&) const = default;
};

}  // namespace pgnkit::chess
