// The jobs that Python can run, and the options that they share. Each function throws
// std::invalid_argument for a mistake in its arguments, before any game is read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "archive/archive.h"
#include "python/run.h"
#include "python/table.h"

namespace pgnkit::python {

/// As the tools' options of the same names.
struct Options {
  std::vector<std::string> inputs;
  Remotes remotes;
  std::vector<std::string> where, allow, deny;
  std::string encoding, piece_letters;
  bool strict = false, audit = false;
  unsigned threads = 0;
  std::pair<std::uint32_t, std::uint32_t> shard{1, 1};
};

archive::Reading reading_for(const Options& options);

/// Results in the first input's `io::pzstd_frame_offsets` as a JSON list, which is empty on a failure.
Run::Job frames_job();

/// Delivers batches.
Run::Job table_job(Layout layout);

/// Results in the JSON of `pgn-check --summary json`.
Run::Job check_job();

/// Results in the JSON of pgn-stats. `openings` and `aliases` are the texts of such files.
Run::Job stats_job(const std::vector<std::string>& show, const std::string& by, const std::string& explore,
                   const std::vector<std::string>& openings, const std::vector<std::string>& aliases);

std::string merge_stats(const std::vector<std::string>& parts, std::optional<std::size_t> top,
                        std::uint64_t min_games);

}  // namespace pgnkit::python
