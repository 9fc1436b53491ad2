// Where shards may cut PGN, and formats that have a record on each line.
#pragma once

#include "batch/chunk.h"

namespace pgnkit::archive {

/// An anchor (see pgn/boundary.h) that has another in the MiB before it. So a game comes before each seam,
/// and a title stays with the first game.
batch::Seams game_seams();

batch::Seams line_seams();

}  // namespace pgnkit::archive
