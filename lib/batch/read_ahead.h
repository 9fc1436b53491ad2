// Gives the blocks of all inputs in order, while idle threads decode the segments that come next.
#pragma once

#include <oneapi/tbb/task_group.h>

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>

#include "batch/block.h"
#include "batch/planner.h"

namespace pgnkit::batch {

/// Made, used and destroyed inside one task arena, and called by one thread at a time.
class ReadAhead {
 public:
  /// At most `depth` segments beyond the current one are open, each with at most one LargeBuffer.
  ReadAhead(Planner& planner, std::size_t depth);
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;
  ~ReadAhead();

  /// As Segment::next, but across all inputs.
  std::optional<Block> next(char* place);

 private:
  class Entry;

  void top_up();
  void await_front();

  Planner& planner_;
  std::size_t depth_;
  std::deque<std::shared_ptr<Entry>> entries_;
  bool front_ready_ = false;
  // A bound context would become the child of the pipeline's, which ends first.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group tasks_{context_};
};

}  // namespace pgnkit::batch
