// Opens a shard's inputs in order and divides them into segments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "batch/frames.h"
#include "batch/segment.h"
#include "batch/shard.h"

namespace pgnkit::batch {

class Planner {
 public:
  struct Plan {
    std::unique_ptr<Segment> segment;
    Range stored;                     ///< the bytes of its file that the run reads
    std::uint64_t stored_before = 0;  ///< those of the files before
  };

  Planner(std::vector<Assignment> assignments, Reading& reading);

  /// The stored size of all that the run reads, or 0 if an input is a pipe.
  [[nodiscard]] std::uint64_t total_bytes() const { return total_bytes_; }
  [[nodiscard]] bool done() const { return !has_frames() && opened_ == assignments_.size(); }
  /// Whether `next` may be called before its turn. Opening a FIFO is seen by its writer.
  [[nodiscard]] bool may_run_ahead() const;
  Plan next();

 private:
  [[nodiscard]] bool has_frames() const { return frames_ && !frames_->done(); }
  std::unique_ptr<Segment> open(const Assignment& assignment);

  std::vector<Assignment> assignments_;
  Reading& reading_;
  std::uint64_t total_bytes_ = 0;
  std::size_t opened_ = 0;
  Range stored_{0, 0};
  std::uint64_t stored_before_ = 0;
  std::optional<Frames> frames_;
};

}  // namespace pgnkit::batch
