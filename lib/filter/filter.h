// pgn-filter's job: send each game, byte for byte, to the kept or to the rejected.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "archive/archive.h"
#include "filter/groups.h"
#include "filter/sample.h"
#include "query/query.h"
#include "splice/destination.h"

namespace pgnkit::filter {

/// `Reading::where` chooses first, then the sample, then the limit.
struct Options {
  std::optional<Sample> sample;
  std::optional<std::uint64_t> limit;
  std::vector<query::Key> keys;  ///< give `Piece::groups`
  splice::Destination* kept = nullptr;
  /// With it, the whole input is read whatever the limit, and it gets every byte that is not kept.
  splice::Destination* rejected = nullptr;
  /// Whether an input that has only blanks and comments is kept, as a plain copy would have it.
  bool keeps_gameless_inputs = false;
};

struct Outcome {
  std::uint64_t kept = 0;
  std::optional<std::uint64_t> games;  ///< nothing if the limit stopped the reading
  std::size_t failed_sources = 0;
};

Outcome filter_games(archive::Reading reading, const Options& options);

}  // namespace pgnkit::filter
