// Which files, and which parts of files, a shard reads.
//
// The stored bytes of all inputs are laid end to end and divided equally. A file that lies across a border
// is cut at the first seam behind it, which the shards on both sides find alike. A file that cannot be cut
// goes to the shard that holds its middle.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "batch/part.h"
#include "batch/pipeline.h"
#include "io/listing.h"

namespace pgnkit::batch {

struct Assignment {
  io::Input input;
  std::optional<Part> part;  ///< nothing for the whole file
};

/// In input order. Opens at most the two files at the shard's borders.
[[nodiscard]] std::vector<Assignment> assign_inputs(const Job& job, const Settings& settings,
                                                    const std::stop_token& stop);

}  // namespace pgnkit::batch
