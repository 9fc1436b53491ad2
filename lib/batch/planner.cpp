#include "batch/planner.h"

#include <algorithm>
#include <utility>

#include "io/error.h"
#include "io/pzstd.h"

namespace pgnkit::batch {
namespace {

Range stored_range(const Assignment& assignment) {
  return assignment.part ? assignment.part->stored : Range{0, assignment.input.size};
}

}  // namespace

Planner::Planner(std::vector<Assignment> assignments, Reading& reading)
    : assignments_(std::move(assignments)), reading_(reading) {
  if (std::ranges::any_of(assignments_, &io::Input::is_pipe, &Assignment::input)) return;
  for (const Assignment& assignment : assignments_) total_bytes_ += stored_range(assignment).size();
}

bool Planner::may_run_ahead() const { return has_frames() || !assignments_[opened_].input.is_pipe(); }

Planner::Plan Planner::next() {
  if (has_frames()) return {frames_->next(), stored_, stored_before_};
  const Assignment& assignment = assignments_[opened_++];
  stored_before_ += std::exchange(stored_, stored_range(assignment)).size();
  try {
    return {open(assignment), stored_, stored_before_};
  } catch (const io::ReadFailure& failure) {
    return {failed_segment(assignment.input.path, failure.what()), stored_, stored_before_};
  }
}

std::unique_ptr<Segment> Planner::open(const Assignment& assignment) {
  const auto& [input, part] = assignment;
  if (!input.failure.empty()) throw io::ReadFailure(input.failure);
  auto file = std::make_shared<const io::InputFile>(input);
  if (!file->failure().empty()) throw io::ReadFailure(file->failure());

  const auto frames = [&](const Part& of) {
    return frames_.emplace(input.path, std::move(file), of, reading_).next();
  };
  if (part) {
    if (file->size() != input.size) throw io::ReadFailure("the file changed while it was read");
    return part->frame_text_bytes != 0 ? frames(*part) : plain_segment(input.path, file, *part, reading_);
  }
  // A stream fetches a small remote file in one request, and ahead of its turn.
  const bool one_request = file->is_remote() && input.size <= io::FileStream::first_request_bytes;
  if (file->size() && reading_.encoding.empty() && !one_request) {
    const io::Container container = file->container();
    if (container == io::Container::none) return plain_segment(input.path, std::move(file), {}, reading_);
    if (container == io::Container::zstd && io::find_pzstd_frame(*file, 0)) return frames({});
  }
  return stream_segment(input.path, std::move(file), reading_);
}

}  // namespace pgnkit::batch
