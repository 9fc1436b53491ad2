// Opens the inputs in order and divides them into segments. This alone decides which bytes a run reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "batch/segment.h"
#include "io/listing.h"

namespace pgnkit::batch {

class Planner {
 public:
  /// A segment, and where its file lies among the stored bytes of all inputs.
  struct Plan {
    std::unique_ptr<Segment> segment;
    std::uint64_t file_start = 0;
    std::uint64_t file_end = 0;
  };

  Planner(std::vector<io::Input> inputs, Reading& reading);

  /// The stored size of all inputs, or 0 if one is a pipe.
  [[nodiscard]] std::uint64_t total_bytes() const { return total_bytes_; }
  [[nodiscard]] bool done() const { return !pzstd_ && opened_ == inputs_.size(); }
  /// Whether `next` may be called before its turn. Opening a FIFO is seen by its writer.
  [[nodiscard]] bool may_run_ahead() const;
  Plan next();

 private:
  std::unique_ptr<Segment> open(const io::Input& input);
  std::unique_ptr<Segment> next_frame();

  std::vector<io::Input> inputs_;
  Reading& reading_;
  std::uint64_t total_bytes_ = 0;
  std::size_t opened_ = 0;
  std::uint64_t file_start_ = 0;
  std::uint64_t file_end_ = 0;
  std::shared_ptr<PzstdFile> pzstd_;  ///< the file that has more frames to give
  std::uint64_t frame_offset_ = 0;
};

}  // namespace pgnkit::batch
