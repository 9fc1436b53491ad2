// Positions as text (PGN standard, 16.1), with X-FEN and Shredder-FEN for Chess960.
#pragma once

#include <cstddef>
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

}  // namespace pgnkit::chess
