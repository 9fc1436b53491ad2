// The fields of a finding.
#pragma once

#include <span>
#include <string>

#include "record/field.h"
#include "record/record.h"
#include "replay/finding.h"
#include "text/lines.h"

namespace pgnkit::record {

/// A finding with its place, and with its texts in UTF-8. The fields' values borrow from it.
struct PlacedFinding {
  /// `source` is the text that the finding's span is in.
  PlacedFinding(const replay::Finding& of, text::Place at, std::string_view source);
  PlacedFinding(const replay::Finding& of, Record& record)
      : PlacedFinding(of, record.place_of(of.span.offset), record.game().source) {}

  const replay::Finding& finding;
  text::Place place;
  std::string move;
  std::string fen;
};

using FindingField = Field<const PlacedFinding>;
std::span<const FindingField> finding_fields();

}  // namespace pgnkit::record
