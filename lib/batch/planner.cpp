#include "batch/planner.h"

#include <algorithm>
#include <utility>

namespace pgnkit::batch {
namespace {

bool is_pipe(const io::Input& input) { return !input.regular_file && input.failure.empty(); }

}  // namespace

Planner::Planner(std::vector<io::Input> inputs, Reading& reading)
    : inputs_(std::move(inputs)), reading_(reading) {
  if (std::ranges::any_of(inputs_, is_pipe)) return;
  for (const io::Input& input : inputs_) total_bytes_ += input.size;
}

bool Planner::may_run_ahead() const { return pzstd_ || !is_pipe(inputs_[opened_]); }

Planner::Plan Planner::next() {
  if (pzstd_) return {next_frame(), file_start_, file_end_};
  const io::Input& input = inputs_[opened_++];
  file_start_ = file_end_;
  file_end_ += input.size;
  return {open(input), file_start_, file_end_};
}

std::unique_ptr<Segment> Planner::open(const io::Input& input) {
  if (!input.failure.empty()) return failed_segment(input.path, input.failure);
  auto file = std::make_shared<const io::InputFile>(input.path);
  if (!file->failure().empty()) return failed_segment(input.path, file->failure());

  if (file->size() && reading_.encoding.empty()) {
    const io::Container container = file->container();
    if (container == io::Container::none) return plain_segment(input.path, std::move(file), reading_);
    if (container == io::Container::zstd && io::find_pzstd_frame(*file, 0)) {
      pzstd_ = std::make_shared<PzstdFile>();
      pzstd_->file = std::move(file);
      pzstd_->source = std::make_shared<Source>(input.path, Source::Kind::file);
      frame_offset_ = 0;
      return next_frame();
    }
  }
  return stream_segment(input.path, std::move(file), reading_);
}

std::unique_ptr<Segment> Planner::next_frame() {
  std::shared_ptr<PzstdFile> pzstd = std::exchange(pzstd_, nullptr);
  const auto frame = pzstd->wants_frames() ? io::find_pzstd_frame(*pzstd->file, frame_offset_) : std::nullopt;
  if (!frame) return remainder_segment(std::move(pzstd), frame_offset_, reading_);
  frame_offset_ = frame->end_offset();
  if (frame_offset_ < *pzstd->file->size()) pzstd_ = pzstd;
  return frame_segment(std::move(pzstd), *frame, reading_);
}

}  // namespace pgnkit::batch
