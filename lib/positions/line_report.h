// A line's verdict as diagnostics and as JSON.
#pragma once

#include <cstdint>
#include <string_view>

#include "positions/line.h"
#include "positions/prospects.h"
#include "report/diagnostic.h"
#include "text/buffer.h"

namespace pgnkit::positions {

struct Origin {
  std::string_view source;
  std::uint64_t line = 1;
};

/// `line` is the text that the finding's span is in.
void write_diagnostic(text::Buffer& out, const replay::Finding& finding, std::string_view line, Origin origin,
                      const report::Style& style);

/// `"source":…,"line":…,"fen":…,"valid":…,"findings":[…]`, and `"operations"` if there are any.
void write_json_members(text::Buffer& out, const Line& line, Origin origin);

/// "endings.fen:3:1: White can mate, Black cannot mate", and each mating line below.
void write_prospects(text::Buffer& out, const Prospects& prospects, const chess::Position& position,
                     Origin origin, const report::Palette& palette);

}  // namespace pgnkit::positions
