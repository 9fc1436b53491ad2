// Counts gathered into as few labelled bins as a reader can take in.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "stats/statistics.h"

namespace pgnkit::stats {

struct Bin {
  std::string label;
  Count count = 0;
  std::string tick = {};   ///< a shorter label, for an axis
  std::size_t serial = 0;  ///< rises by 1 a bin, and is round where the tick is
};
using Bins = std::vector<Bin>;

/// The counts of a series under these labels.
Bins labelled(const Counters& counters, Series series, const std::vector<std::string_view>& labels);

/// By full moves. The last bin, from `last_move` on, holds all longer games.
Bins length_bins(const Counters& counters, std::size_t moves_a_bin, std::size_t last_move);
/// In plies; nothing without games, or among those too long to be told apart.
std::optional<std::size_t> median_length(const Counters& counters);

/// `width` is a multiple of 100.
Bins rating_bins(const Counters& counters, std::size_t width);

/// By month where that makes at most `most` bins, or else by runs of years. Games without a year are left
/// out.
Bins time_bins(const Statistics& statistics, std::size_t most);
/// "1851 to 2024", "May 2025", or nothing.
std::string period_of(const Statistics& statistics);

}  // namespace pgnkit::stats
