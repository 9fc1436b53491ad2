// fen-check's job: judge every line, and report, normalize or analyse it.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "batch/pipeline.h"
#include "positions/line.h"
#include "positions/summary.h"
#include "report/diagnostic.h"
#include "report/findings_report.h"

namespace pgnkit::positions {

using report::Format;

struct Options {
  Rules rules;
  Format format = Format::text;
  report::Warnings warnings = report::Warnings::fold;
  report::Style style;
  bool every_line = false;  ///< in NDJSON, also the lines without findings
  /// In text, the valid lines go to `Outputs::lines`, with comments and blank lines. In NDJSON they
  /// are a member of the record.
  bool normalize = false;
  bool winnable = false;
  std::uint32_t budget = winnable::default_budget;
};

/// Each gets its text piece by piece, in input order.
struct Outputs {
  std::function<void(std::string_view)> report;
  std::function<void(std::string_view)> lines;
};

Summary check_lines(batch::Settings settings, const Options& options, const Outputs& outputs);

}  // namespace pgnkit::positions
