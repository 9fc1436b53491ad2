// pgn-check's job: replay every game, and report what is wrong and which draws arose.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "archive/archive.h"
#include "check/summary.h"
#include "report/diagnostic.h"
#include "report/findings_report.h"

namespace pgnkit::check {

using report::Format;

struct Options {
  Format format = Format::text;
  report::Warnings warnings = report::Warnings::fold;
  report::Style style;
  bool every_game = false;  ///< in NDJSON, also the games without findings
  bool draws = false;
  bool suggest = false;  ///< corrections for illegal, ambiguous and unreadable moves
};

/// `write` gets the report piece by piece, in input order.
Summary check_games(const archive::Reading& reading, const Options& options,
                    const std::function<void(std::string_view)>& write);

}  // namespace pgnkit::check
