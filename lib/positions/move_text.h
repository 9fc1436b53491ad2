// Short series of moves as text: read from an operation or a command line, and written with numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chess/position.h"
#include "replay/finding.h"
#include "text/buffer.h"

namespace pgnkit::positions {

enum class Series : std::uint8_t {
  line,          ///< each move answers the one before
  alternatives,  ///< all start from the same position
};

struct MovesReading {
  std::vector<chess::Move> moves;  ///< a line stops before its first bad move
  /// Their spans count from the start of the text, and no policy has set their severity.
  std::vector<replay::Finding> findings;
};

/// Reads SAN or UCI with blanks or commas between. Quotes, move numbers, "!" and "?" and a result are
/// passed over.
MovesReading read_moves(const chess::Position& start, std::string_view text, Series series);

std::vector<std::string> to_sans(const chess::Position& start, std::span<const chess::Move> moves,
                                 Series series);

/// "12... Qh4+ 13. g3".
std::string numbered(const chess::Position& start, std::span<const chess::Move> line);

/// ["e4","e5"]
void write_json_list(text::Buffer& out, std::span<const std::string> items);

}  // namespace pgnkit::positions
