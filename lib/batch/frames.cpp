#include "batch/frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "io/decompress.h"
#include "io/error.h"
#include "io/pzstd.h"

namespace pgnkit::batch {

struct Frames::File {
  std::shared_ptr<const io::InputFile> file;
  std::shared_ptr<Source> source;
  /// A segment has taken over the rest of the file or ended it, so the later ones are void.
  std::atomic<bool> taken_over = false;

  // Only for Segment::next, which runs in order.
  Part part;
  std::uint64_t text_offset = 0;

  [[nodiscard]] bool wants_frames() const { return !taken_over && !source->abandoned; }
  [[nodiscard]] bool ends_early() const { return part.text.end != Range::unbounded; }
  [[nodiscard]] std::uint64_t bytes_to_skip() const {
    return part.text.begin - std::min(part.text.begin, text_offset);
  }
};

namespace {

/// Streaming has no limit on size, and saves the text before any damage.
class RemainderSegment final : public Segment {
 public:
  RemainderSegment(std::shared_ptr<Frames::File> file, std::uint64_t byte_offset, const Reading& reading)
      : file_(std::move(file)), byte_offset_(byte_offset), reading_(reading) {}

  std::optional<Block> next(char* place) override {
    if (stored_ == nullptr && file_->wants_frames()) take_over();
    if (!text_ || file_->source->abandoned) return std::nullopt;
    const Part& part = file_->part;
    const std::uint64_t left = part.text.end - std::min(part.text.end, file_->text_offset);
    Block block =
        read_block(file_->source, *text_, {place, std::min<std::uint64_t>(reading_.block_bytes, left)});
    file_->text_offset += block.size;
    if (block.size == left) {
      block.last = true;
      block.failure = part.failure;
      // A wrong checksum shows only behind the frame's last byte.
      if (!part.failure.empty() && text_->peek().empty() && !text_->failure().empty())
        block.failure = text_->failure();
    }
    block.stored_done = stored_->position();
    if (block.last) text_.reset();
    return block;
  }

 private:
  void take_over() {
    file_->taken_over = true;
    auto stored = std::make_unique<io::FileStream>(file_->file, reading_.stop);
    stored->seek(byte_offset_);
    stored_ = stored.get();
    text_ = io::decompress(io::Container::zstd, std::move(stored));
    while (file_->bytes_to_skip() != 0 && !text_->peek().empty()) {
      const std::size_t size = std::min<std::uint64_t>(text_->peek().size(), file_->bytes_to_skip());
      text_->skip(size);
      file_->text_offset += size;
    }
  }

  std::shared_ptr<Frames::File> file_;
  std::uint64_t byte_offset_;
  const Reading& reading_;
  const io::FileStream* stored_ = nullptr;  ///< owned by `text_`
  std::unique_ptr<io::Stream> text_;
};

class FrameSegment final : public Segment {
 public:
  FrameSegment(std::shared_ptr<Frames::File> file, io::PzstdFrame frame, Reading& reading)
      : file_(std::move(file)), frame_(frame), reading_(reading) {}

  [[nodiscard]] Preparation preparation() const override { return Preparation::required; }

  void prepare() override {
    if (!file_->wants_frames() || frame_.stored_bytes > LargeBuffer::capacity) return;
    const std::shared_ptr<LargeBuffer> stored_buffer = reading_.stored.share();
    const std::span<char> stored = stored_buffer->bytes().first(frame_.stored_bytes);
    read_failure_ = file_->file->read_at(frame_.data_offset(), stored).failure;
    if (!read_failure_.empty()) return;

    std::shared_ptr<LargeBuffer> buffer = reading_.decoded.share();
    const auto size = io::decode_zstd_frame({stored.data(), stored.size()}, buffer->bytes());
    if (!size) return;
    text_ = {buffer->bytes().data(), *size};
    if (!is_first() || io::sniff(text_) == io::Container::none) buffer_ = std::move(buffer);
  }

  std::optional<Block> next(char* place) override {
    if (!std::exchange(begun_, true) && file_->wants_frames()) begin();
    if (fallback_) return fallback_->next(place);
    if (!file_->wants_frames()) buffer_.reset();
    if (!buffer_) return std::nullopt;

    Block block;
    block.source = file_->source;
    block.decoded = {buffer_, text_.data() + given_};
    block.size = std::min(reading_.block_bytes, text_.size() - given_);
    given_ += block.size;
    const bool frame_done = given_ == text_.size();
    block.last = frame_done && frame_.end_offset() == *file_->file->size();
    block.stored_done =
        frame_done ? frame_.end_offset() : frame_.data_offset() + frame_.stored_bytes * given_ / text_.size();
    if (frame_done) buffer_.reset();
    return block;
  }

 private:
  [[nodiscard]] bool is_first() const { return frame_.header_offset == 0; }

  void begin() {
    // Where a part ends was worked out from the size of the first frame.
    const bool irregular = file_->ends_early() && text_.size() != file_->part.frame_text_bytes;
    if (!buffer_ || irregular) return fall_back();
    given_ = std::min<std::uint64_t>(text_.size(), file_->bytes_to_skip());
    file_->text_offset += text_.size();
  }

  void fall_back() {
    buffer_.reset();
    Part& part = file_->part;
    if (file_->ends_early()) {
      part.text.end = file_->text_offset + (text_.data() != nullptr ? text_.size() : part.frame_text_bytes);
      part.failure =
          !read_failure_.empty()
              ? read_failure_
              : fmt::format(
                    "the pzstd frame at byte {} differs in size from the first, as when dumps are "
                    "joined, so shards cannot know their offsets; give the dumps as separate files",
                    frame_.header_offset);
    } else if (is_first()) {
      // It may hold another container, such as a tar.
      file_->taken_over = true;
      fallback_ = stream_segment(file_->source->name, file_->file, reading_);
      return;
    }
    fallback_ = std::make_unique<RemainderSegment>(file_, frame_.header_offset, reading_);
  }

  std::shared_ptr<Frames::File> file_;
  io::PzstdFrame frame_;
  Reading& reading_;
  std::string read_failure_;
  std::shared_ptr<LargeBuffer> buffer_;  ///< holds `text_`, if the frame could be decoded in one go
  std::string_view text_;
  bool begun_ = false;
  std::size_t given_ = 0;
  std::unique_ptr<Segment> fallback_;
};

}  // namespace

Frames::Frames(std::string name, std::shared_ptr<const io::InputFile> file, const Part& part,
               Reading& reading)
    : file_(std::make_shared<File>()),
      reading_(reading),
      byte_offset_(part.stored.begin),
      frames_end_(part.stored.end) {
  file_->file = std::move(file);
  file_->source = std::make_shared<Source>(std::move(name), Source::Kind::file, part.text.begin);
  file_->part = part;
  file_->text_offset = part.frames_before * part.frame_text_bytes;
}

std::unique_ptr<Segment> Frames::next() {
  std::shared_ptr<File> file = std::exchange(file_, nullptr);
  std::optional<io::PzstdFrame> frame;
  try {
    if (file->wants_frames() && byte_offset_ < frames_end_)
      frame = io::find_pzstd_frame(*file->file, byte_offset_);
  } catch (const io::ReadFailure&) {
    frame.reset();  // the stream tries again, and reports it in its turn
  }
  if (!frame) return std::make_unique<RemainderSegment>(std::move(file), byte_offset_, reading_);
  byte_offset_ = frame->end_offset();
  if (byte_offset_ < *file->file->size()) file_ = file;
  return std::make_unique<FrameSegment>(std::move(file), *frame, reading_);
}

}  // namespace pgnkit::batch
