// Turns blocks, which end anywhere, into chunks, which end where the job's cutter allows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "batch/pipeline.h"
#include "batch/slot.h"

namespace pgnkit::batch {

class Chunker {
 public:
  explicit Chunker(const Job& job) : job_(job) {}

  /// Takes the loaded slots in order, and gives each a chunk if one is complete. After the cutter has
  /// thrown, the rest of that source gets none.
  void cut(Slot& slot);

 private:
  void begin(const std::shared_ptr<Source>& source);
  /// The leftover and the block, in one piece and padded.
  std::span<char> join(Slot& slot);
  Cutter::Cut ask(std::string_view pending, bool at_end);

  const Job& job_;
  std::shared_ptr<Source> source_;
  std::unique_ptr<Cutter> cutter_;
  bool open_ = false;
  std::uint64_t byte_offset_ = 0;
  // The leftover is copied in front of the next block or, if too long for that, grows in `held_`.
  std::string carried_;
  std::string held_;
};

}  // namespace pgnkit::batch
