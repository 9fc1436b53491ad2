// A position as someone describes it, which may be nonsense, and the checks that admit it to play.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/board.h"
#include "chess/position.h"

namespace pgnkit::chess {

struct Setup {
  /// One side's castling rights, by wing ("K", "Q") or by the rook's file.
  struct Rights {
    bool kingside = false;
    bool queenside = false;
    Bitboard rooks;
  };

  // Provided, so that g++ clears member by member and not with the slow-starting `rep stos`.
  Setup() {}  // NOLINT(modernize-use-equals-default)

  Board board;
  Color turn = white;
  std::array<Rights, 2> castling;
  std::optional<Square> en_passant;
  std::uint32_t halfmove_clock = 0;
  std::uint32_t move_number = 1;
};

/// Something wrong with a set-up or with its FEN.
struct Flaw {
  enum class Kind : std::uint8_t {
    syntax,       ///< not a FEN
    unplayable,   ///< no game can go on from it
    impossible,   ///< playable, but no game leads to it; an impossible right has been dropped
    nonstandard,  ///< clear in meaning, against the letter of the standard
  };
  enum class Field : std::uint8_t { placement, turn, castling, en_passant, halfmove_clock, move_number };

  Kind kind;
  std::string_view reason;  ///< a stable name such as "missing-king"
  std::string message;
  Field field = Field::placement;
  std::optional<Square> square;  ///< the piece at fault, if it is one
  std::size_t byte_offset = 0;   ///< in the FEN, set by `read_fen`
  std::size_t length = 0;
};

/// Chess960 if the rights name files or the pieces stand in one of its other 959 starts.
Variant apparent_variant(const Setup& setup);

/// The position, unless it is unplayable. Adds what is wrong to `flaws`. Finding nothing does not
/// prove that a game can reach the position.
std::optional<Position> admit(const Setup& setup, Variant variant, std::vector<Flaw>& flaws);

}  // namespace pgnkit::chess
