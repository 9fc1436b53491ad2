// A move as it is written, before any position says which piece is meant.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chess/bitboard.h"
#include "chess/move.h"
#include "chess/position.h"

namespace pgnkit::chess {

enum class Mark : std::uint8_t { none, check, mate };

/// The file and rank of the moving piece, as far as they are written.
class OriginHint {
 public:
  OriginHint() = default;
  constexpr OriginHint(std::optional<int> file, std::optional<int> rank)
      : code_(static_cast<std::uint8_t>((file.value_or(-1) + 1) | (rank.value_or(-1) + 1) << 4)) {}

  constexpr bool has_file() const { return file() >= 0; }
  constexpr bool has_rank() const { return rank() >= 0; }
  constexpr int file() const { return (code_ & 15) - 1; }
  constexpr int rank() const { return (code_ >> 4) - 1; }
  Bitboard squares() const { return squares_by_code[code_]; }

  constexpr bool operator==(const OriginHint&) const = default;

 private:
  static constexpr std::array<Bitboard, 144> squares_by_code = [] {
    std::array<Bitboard, 144> table;
    for (int file = -1; file < 8; ++file) {
      for (int rank = -1; rank < 8; ++rank) {
        table[(file + 1) | (rank + 1) << 4] = (file >= 0 ? Bitboard::file(file) : Bitboard::all()) &
                                              (rank >= 0 ? Bitboard::rank(rank) : Bitboard::all());
      }
    }
    return table;
  }();

  std::uint8_t code_;
};

struct San {
  enum Form : std::uint8_t {
    plain,
    lettered_pawn,  ///< "Pe4", which in Dutch would be a knight's move
    castling,       ///< `to` is g1 or c1, for either side
    null,
  };

  Square to;
  Role role;          ///< `no_role` in "g1f3", where the board tells
  OriginHint origin;  ///< a pawn's step names its own file
  Role promotion : 3;
  bool capture : 1;
  Mark mark : 2;
  Form form : 2;

  constexpr Wing wing() const { return to == g1 ? Wing::kingside : Wing::queenside; }
  constexpr bool operator==(const San&) const = default;
};
static_assert(sizeof(San) == 4);

struct SanPrefix {
  San san;
  std::size_t length;
};

/// The move that `text` begins with. Besides SAN it reads long and coordinate notation, "0-0", "e8Q",
/// "e8(Q)", ":" for "x", "++", null moves, and letters in another case where that is unambiguous.
std::optional<SanPrefix> parse_san_prefix(std::string_view text);
/// The same, when the move is all of `text`.
std::optional<San> parse_san(std::string_view text);

/// How much of its origin the standard wants written for a legal move (PGN standard, 8.2.3.4).
OriginHint standard_origin(const Position& position, Move move);

/// Plays a legal move, and gives its standard spelling (PGN standard, 8.2.3).
San play_as_san(Position& position, Move move);
inline San to_san(Position position, Move move) { return play_as_san(position, move); }

/// Room for `write_san`.
inline constexpr std::size_t san_room = 12;
/// Writes without a terminator and returns the end.
char* write_san(char* out, San san);
std::string to_string(San san);

}  // namespace pgnkit::chess
