// Statistics as tables for a terminal.
#pragma once

#include "report/diagnostic.h"
#include "stats/listing.h"

namespace pgnkit::stats {

/// No control character from the input gets through.
void write_tables(const Statistics& statistics, const Selection& selection, const report::Palette& palette,
                  const Write& write);

}  // namespace pgnkit::stats
