// pgn-stats's job: one parallel pass over the games.
//
//   Statistics total = collect(reading, {.sections = Sections::all(), .by = Grouping("player")});
//   merge(total, from_json(saved));
//   write_json(total, {}, write);
#pragma once

#include <optional>

#include "archive/archive.h"
#include "stats/aliases.h"
#include "stats/opening_book.h"
#include "stats/statistics.h"

namespace pgnkit::stats {

struct Request {
  Sections sections = {};
  Grouping by = {};
  std::optional<chess::Position> explore = {};
  OpeningBook openings = {};  ///< if empty, openings go by their tags
  Aliases aliases = {};
};

/// Replays a game only if the request needs its board.
Statistics collect(archive::Reading reading, const Request& request);

}  // namespace pgnkit::stats
