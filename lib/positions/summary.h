// The totals of a check of positions.
#pragma once

#include <array>
#include <cstdint>

#include "positions/prospects.h"
#include "report/findings_report.h"
#include "text/buffer.h"

namespace pgnkit::positions {

/// Who can mate. It is `undecided` if either side's answer is.
enum class Outlook : std::uint8_t { both, white_only, black_only, dead, undecided };

struct Counts {
  std::uint64_t valid = 0, faulty = 0;
  std::array<std::uint64_t, 5> outlooks{};  ///< by Outlook

  void add(const Prospects& prospects);
  Counts& operator+=(const Counts& other);
};

struct Summary {
  Counts counts;
  report::KindCounts findings;
  std::uint64_t failed_sources = 0;
  bool analysed = false;  ///< whether the outlooks were counted
};

void write_summary(text::Buffer& out, const Summary& summary, report::Warnings warnings,
                   const report::Palette& palette);
void write_summary_as_json(text::Buffer& out, const Summary& summary);

}  // namespace pgnkit::positions
