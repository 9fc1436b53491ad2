// Positions as text (PGN standard, 16.1), with X-FEN and Shredder-FEN for Chess960.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/position.h"
#include "chess/setup.h"

namespace pgnkit::chess {

struct FenReading {
  std::optional<Position> position;  ///< none after a flaw of the kinds `syntax` and `unplayable`
  Variant variant = Variant::standard;
  std::vector<Flaw> flaws;
};

/// Without a `variant`, the text decides (see `apparent_variant`). Missing trailing fields take the
/// values "w - - 0 1".
FenReading read_fen(std::string_view text, std::optional<Variant> variant = std::nullopt);

struct LeadingFen {
  FenReading reading;
  std::size_t length = 0;  ///< to the end of the last field
  std::size_t fields = 0;
};

/// The FEN that `text` begins with. It ends at a semicolon, after six fields, or after four if a letter
/// comes next, as in EPD. That fields are missing is no flaw here.
LeadingFen read_leading_fen(std::string_view text, Variant variant);

/// Room for `write_fen` and `write_epd`.
inline constexpr std::size_t fen_room = 112;
/// Writes X-FEN without a terminator and returns the end. An en passant square is given only when
/// the capture is legal, so that equal positions have equal text.
char* write_fen(char* out, const Position& position);
/// The same without the two counters.
char* write_epd(char* out, const Position& position);
std::string to_fen(const Position& position);

/// The first field of a FEN. A move changes at most two ranks, so along a game this is quicker to keep
/// than to write anew.
class PlacementText {
 public:
  explicit PlacementText(const Board& board);

  /// `board` is the one after the move.
  void follow(const Board& board, Move move) {
    spell_rank(board, rank_of(move.from));
    spell_rank(board, rank_of(move.to));
  }
  char* write(char* out) const;

 private:
  void spell_rank(const Board& board, int rank);

  std::array<std::array<char, 16>, 8> ranks_{};
  std::array<std::uint8_t, 8> lengths_;
};

char* write_fen(char* out, const Position& position, const PlacementText& placement);
char* write_epd(char* out, const Position& position, const PlacementText& placement);

}  // namespace pgnkit::chess
