// Shows the likeliest corrections for the moves at which a game's lines stop.
#pragma once

#include <cstddef>
#include <vector>

#include "record/record.h"
#include "repair/suggest.h"
#include "report/diagnostic.h"
#include "text/buffer.h"

namespace pgnkit::check {

/// For one game, whose findings share a budget.
class Suggester {
 public:
  explicit Suggester(record::Record& record) : record_(record), budget_(record.game()) {}

  /// Goes on from the diagnostic that was last written.
  void write_text(text::Buffer& out, const replay::Finding& finding, const report::Palette& palette);
  /// Adds the member "suggestions" to the record that was last written.
  void write_json(text::Buffer& out);

 private:
  std::vector<repair::Suggestion> suggestions_for(const replay::Finding& finding);

  record::Record& record_;
  repair::Budget budget_;
};

}  // namespace pgnkit::check
