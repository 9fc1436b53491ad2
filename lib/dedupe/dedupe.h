// pgn-dedupe's job: copy the games of some archives, byte for byte, without the duplicates.
//
// The first pass takes a rough key of each game's moves. If some keys recur, just those games are
// fetched again and replayed, and a card for each is put aside. The cards decide, and the last pass copies.
#pragma once

#include <cstdint>

#include "archive/archive.h"
#include "dedupe/compare.h"
#include "dedupe/groups.h"
#include "splice/destination.h"

namespace pgnkit::dedupe {

struct Options {
  Prefixes prefixes = Prefixes::ignore;
  splice::Destination* kept = nullptr;
  /// Gets every byte that is not kept. May be null.
  splice::Destination* rejected = nullptr;
  /// Hears of all groups before any game is written.
  GroupListener* listener = nullptr;
};

struct Outcome {
  std::uint64_t games = 0;
  std::uint64_t unselected = 0;  ///< left out by `Reading::where`, and compared with nothing
  std::uint64_t dropped = 0;
  std::uint64_t dropped_with_own_notes = 0;
  std::uint64_t doubts = 0;  ///< groups, not games

  std::uint64_t kept() const { return games - unselected - dropped; }
};

/// Throws an io::Error if an input changes meanwhile, or if TMPDIR has no room.
Outcome dedupe_games(archive::Reading reading, const Options& options);

}  // namespace pgnkit::dedupe
