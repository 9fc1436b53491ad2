// The totals of a check.
#pragma once

#include <cstdint>

#include "replay/verdict.h"
#include "report/findings_report.h"
#include "text/buffer.h"

namespace pgnkit::check {

struct Counts {
  std::uint64_t games = 0, plies = 0;
  std::uint64_t valid = 0, faulty = 0, not_checked = 0;
  std::uint64_t stalemate = 0, insufficient_material = 0, threefold = 0, fivefold = 0, fifty = 0,
                seventyfive = 0;

  void add(const replay::Verdict& verdict);
  Counts& operator+=(const Counts& other);
};

struct Summary {
  Counts counts;
  report::KindCounts findings;
  std::uint64_t failed_sources = 0;
};

void write_summary(text::Buffer& out, const Summary& summary, report::Warnings warnings,
                   const report::Palette& palette);
void write_summary_as_json(text::Buffer& out, const Summary& summary);

}  // namespace pgnkit::check
