// pgn-fix's job: repair what is certain in every game, and say what was done and what is left.
#pragma once

#include <array>
#include <cstdint>

#include "archive/archive.h"
#include "repair/destination.h"
#include "repair/edit.h"
#include "report/diagnostic.h"
#include "text/buffer.h"

namespace pgnkit::repair {

enum class LogFormat : std::uint8_t { text, ndjson };

struct Options {
  Kinds kinds = Kinds::certain();
  Write log;  ///< gets a line for each edit, if set
  LogFormat log_format = LogFormat::text;
  Write remarks;  ///< gets the errors that remain, if set
  report::Style style;
};

struct Summary {
  std::uint64_t games = 0, fixed = 0, faulty = 0, not_checked = 0;
  std::array<std::uint64_t, kind_names.size()> edits{};
  std::uint64_t failed_sources = 0;

  Summary& operator+=(const Summary& other);
};

/// Games that `reading.where` does not select pass through, and are not counted.
Summary fix_games(archive::Reading reading, const Options& options, Destination& destination);

/// Rewrites each file that needs it. One that cannot be read to its end or rewritten stays as it is, goes
/// to `on_failure`, and adds no games to the summary.
Summary fix_files_in_place(const archive::Reading& reading, const Options& options);

void write_summary(text::Buffer& out, const Summary& summary, const report::Palette& palette);

}  // namespace pgnkit::repair
