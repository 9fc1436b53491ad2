// What travels through the pipeline: one block, and the chunk that it becomes.
#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/block.h"
#include "batch/chunk.h"
#include "batch/pipeline.h"

namespace pgnkit::batch {

class Slot {
 public:
  /// Room before the block for the text that the last cut left over.
  static constexpr std::size_t headroom = std::size_t{128} * 1024;

  /// A further chunk, when the end of a source takes more than one cut.
  struct Extra {
    std::string padded_text;
    bool overflow = false;
  };

  struct Load {
    Block block;
    /// Receives this block's leftover. Reserving it early lets that be copied once, straight into place.
    Slot* successor = nullptr;
    std::optional<Chunk> chunk;
    std::string long_text;  ///< holds the chunk when that outgrew the slot
    std::vector<Extra> extras;
    Worker* worker = nullptr;
    bool unmerged = false;  ///< the worker holds a partial result
    Tally tally;
    std::exception_ptr error;  ///< from any step, to be raised in input order
  };

  explicit Slot(std::size_t block_bytes)
      : bytes_(std::make_unique_for_overwrite<char[]>(headroom + block_bytes + padding)) {}

  [[nodiscard]] char* block_start() const { return bytes_.get() + headroom; }

  std::optional<Load> load;  ///< while in the pipeline

 private:
  std::unique_ptr<char[]> bytes_;
};

}  // namespace pgnkit::batch
