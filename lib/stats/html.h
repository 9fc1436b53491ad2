// Statistics as one web page, which loads nothing and runs no script.
#pragma once

#include <string_view>

#include "stats/listing.h"

namespace pgnkit::stats {

/// An empty `title` gives a general one. The page names files without their directories.
void write_html(const Statistics& statistics, const Selection& selection, std::string_view title,
                const Write& write);

}  // namespace pgnkit::stats
