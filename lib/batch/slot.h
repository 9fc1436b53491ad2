// What travels through the pipeline: one block, and the chunk that it becomes.
#pragma once

#include <array>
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
    std::optional<Chunk> chunk;
    std::string long_text;  ///< holds the chunk when that outgrew the slot
    std::vector<Extra> extras;
    Worker* worker = nullptr;
    bool unmerged = false;  ///< the worker holds a partial result
    Tally tally;
    std::exception_ptr error;  ///< from any step, to be raised in input order
  };

  explicit Slot(std::size_t block_bytes)
      : pages_(
            std::make_unique_for_overwrite<Page[]>((headroom + block_bytes + padding) / sizeof(Page) + 1)) {}

  [[nodiscard]] char* block_start() const { return reinterpret_cast<char*>(pages_.get()) + headroom; }

  std::optional<Load> load;  ///< while in the pipeline

 private:
  /// On AMD's Zen 3 the kernel copies four times more slowly to a place just behind the start of a page,
  /// which is where malloc puts a large buffer.
  struct alignas(4096) Page {
    std::array<char, 4096> bytes;
  };

  std::unique_ptr<Page[]> pages_;
};

}  // namespace pgnkit::batch
