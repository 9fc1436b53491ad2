// Statistics as JSON, which is also the form in which they are saved for merging.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "stats/listing.h"
#include "stats/statistics.h"

namespace pgnkit::stats {

/// Rises when a reader of older results would misread newer ones. Older results must always open.
inline constexpr int json_version = 1;

void write_json(const Statistics& statistics, const Selection& selection, const Write& write);

/// Throws std::invalid_argument for what is not a result, or is one from which groups were left out.
Statistics from_json(std::string_view json);

/// The sum of saved results, in files, compressed or not, and directories. Throws io::Error.
Statistics merge_files(std::span<const std::string> paths);

}  // namespace pgnkit::stats
