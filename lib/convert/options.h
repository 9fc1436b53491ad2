// What pgn-convert can be asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pgn/game.h"
#include "record/json.h"
#include "record/rows.h"

namespace pgnkit::convert {

enum class From : std::uint8_t { pgn, ndjson, json };
enum class To : std::uint8_t { ndjson, json, csv, tsv, pgn, uci, san, fen, epd };

struct Strip {
  bool comments = false;
  bool variations = false;
  bool nags = false;
  bool clocks = false;
};

/// The plies after which a position is written. 0 is the start.
struct PlyRange {
  std::size_t first = 1;
  std::size_t last = SIZE_MAX;
  bool final_only = false;
};

struct Options {
  From from = From::pgn;
  To to = To::ndjson;
  bool skip_invalid = false;

  // JSON and tables.
  std::string fields;  ///< with commas between; empty for the usual ones
  record::MoveExtras extras;
  record::Rows rows = record::Rows::games;

  // PGN.
  Strip strip;
  std::optional<std::vector<std::string>> tags;  ///< the ones to keep
  std::size_t width = pgn::export_width;

  // Positions.
  PlyRange plies;
};

}  // namespace pgnkit::convert
