// Names a game and shows its findings.
#pragma once

#include <string>

#include "record/record.h"
#include "report/diagnostic.h"

namespace pgnkit::report {

/// "game 7, Ana – Ben, Spring Open". It may hold control characters.
std::string describe_game(record::Record& record);

void write_diagnostic(text::Buffer& out, const replay::Finding& finding, record::Record& record,
                      const Style& style);

}  // namespace pgnkit::report
