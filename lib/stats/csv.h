// Statistics as one table for spreadsheets and databases.
#pragma once

#include "stats/listing.h"

namespace pgnkit::stats {

/// A result that is a single list gets a row for each group. Any other gets a row for each number:
/// table,key,measure,value.
void write_csv(const Statistics& statistics, const Selection& selection, const Write& write);

}  // namespace pgnkit::stats
