#include "batch/segment.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "io/decompress.h"
#include "io/unpacker.h"

namespace pgnkit::batch {
namespace {

Block failure_block(std::string name, std::string cause) {
  Block block;
  block.source = std::make_shared<Source>(std::move(name), Source::Kind::unopened);
  block.last = true;
  block.failure = std::move(cause);
  return block;
}

Block read_block(std::shared_ptr<Source> source, io::Stream& text, std::span<char> place) {
  Block block;
  block.source = std::move(source);
  block.size = text.read(place);
  block.last = block.size < place.size();
  if (block.last) block.failure = text.failure();
  return block;
}

class FailedSegment final : public Segment {
 public:
  explicit FailedSegment(Block block) : block_(std::move(block)) {}
  std::optional<Block> next(char* /*place*/) override { return std::exchange(block_, std::nullopt); }

 private:
  std::optional<Block> block_;
};

class PlainSegment final : public Segment {
 public:
  PlainSegment(std::string name, std::shared_ptr<const io::InputFile> file, std::size_t block_bytes)
      : source_(std::make_shared<Source>(std::move(name), Source::Kind::file)),
        file_(std::move(file)),
        block_bytes_(block_bytes) {}

  std::optional<Block> next(char* /*place*/) override {
    if (!file_ || source_->abandoned) return std::nullopt;
    Block block;
    block.source = source_;
    block.file_offset = byte_offset_;
    block.size = std::min<std::uint64_t>(block_bytes_, *file_->size() - byte_offset_);
    byte_offset_ += block.size;
    block.stored_done = byte_offset_;
    block.last = byte_offset_ == *file_->size();
    // The last block takes the file along, so that it is closed in the parallel stage.
    block.file = block.last ? std::move(file_) : file_;
    return block;
  }

 private:
  std::shared_ptr<Source> source_;
  std::shared_ptr<const io::InputFile> file_;
  std::size_t block_bytes_;
  std::uint64_t byte_offset_ = 0;
};

class StreamSegment final : public Segment {
 public:
  StreamSegment(std::string name, std::shared_ptr<const io::InputFile> file, Reading& reading)
      : StreamSegment(std::move(name), std::make_unique<io::FileStream>(std::move(file), reading.stop),
                      reading) {}

  [[nodiscard]] Preparation preparation() const override {
    return regular_ ? Preparation::optional : Preparation::none;
  }

  void prepare() override {
    constexpr std::size_t max_blocks = 4096;
    const std::shared_ptr<LargeBuffer> buffer = reading_.decoded.share();
    std::span<char> room = buffer->bytes();
    while (room.size() >= reading_.block_bytes && ahead_.size() < max_blocks && !hurried_ &&
           !reading_.stop.stop_requested()) {
      std::optional<Block> block = read(room.data());
      if (!block) break;
      block->decoded = {buffer, room.data()};
      room = room.subspan(block->size);
      ahead_.push_back(std::move(*block));
    }
  }

  void hurry() override { hurried_ = true; }

  std::optional<Block> next(char* place) override {
    if (ahead_.empty()) return read(place);
    Block block = std::move(ahead_.front());
    ahead_.pop_front();
    return block;
  }

 private:
  StreamSegment(std::string name, std::unique_ptr<io::FileStream> stored, Reading& reading)
      : reading_(reading),
        regular_(stored->file().size().has_value()),
        stored_(stored.get()),
        unpacker_(std::move(name), std::move(stored), reading.extensions, reading.encoding) {}

  std::optional<Block> read(char* place) {
    // An abandoned member is still decoded to its end. Otherwise, whether damage in it is found, and what
    // that does to the members after it, would depend on how far ahead the reading happened to be.
    if (text_ && source_->abandoned && source_->kind == Source::Kind::file) return std::nullopt;
    if (!text_) {
      std::optional<io::Unpacker::Item> item = unpacker_.next();
      if (!item) return std::nullopt;
      if (!item->text) return failure_block(std::move(item->name), std::move(item->failure));
      source_ = std::make_shared<Source>(
          std::move(item->name), item->in_archive ? Source::Kind::archive_member : Source::Kind::file);
      text_ = std::move(item->text);
    }
    Block block = read_block(source_, *text_, {place, reading_.block_bytes});
    block.stored_done = stored_->bytes_read();
    if (block.last) text_.reset();
    return block;
  }

  Reading& reading_;
  bool regular_;
  const io::FileStream* stored_;  ///< alive while there is a `text_`, which reads from it
  io::Unpacker unpacker_;
  std::shared_ptr<Source> source_;
  std::unique_ptr<io::Stream> text_;
  std::deque<Block> ahead_;
  std::atomic<bool> hurried_ = false;
};

class RemainderSegment final : public Segment {
 public:
  RemainderSegment(std::shared_ptr<PzstdFile> file, std::uint64_t byte_offset, std::size_t block_bytes)
      : file_(std::move(file)), byte_offset_(byte_offset), block_bytes_(block_bytes) {}

  std::optional<Block> next(char* place) override {
    if (stored_ == nullptr && file_->wants_frames()) take_over();
    if (!text_ || file_->source->abandoned) return std::nullopt;
    Block block = read_block(file_->source, *text_, {place, block_bytes_});
    block.stored_done = stored_->position();
    if (block.last) text_.reset();
    return block;
  }

 private:
  void take_over() {
    file_->streamed = true;
    auto stored = std::make_unique<io::FileStream>(file_->file);
    stored->seek(byte_offset_);
    stored_ = stored.get();
    text_ = io::decompress(io::Container::zstd, std::move(stored));
  }

  std::shared_ptr<PzstdFile> file_;
  std::uint64_t byte_offset_;
  std::size_t block_bytes_;
  const io::FileStream* stored_ = nullptr;  ///< owned by `text_`
  std::unique_ptr<io::Stream> text_;
};

class FrameSegment final : public Segment {
 public:
  FrameSegment(std::shared_ptr<PzstdFile> file, io::PzstdFrame frame, Reading& reading)
      : file_(std::move(file)), frame_(frame), reading_(reading) {}

  [[nodiscard]] Preparation preparation() const override { return Preparation::required; }

  void prepare() override {
    if (!file_->wants_frames() || frame_.stored_bytes > LargeBuffer::capacity) return;
    const std::shared_ptr<LargeBuffer> stored_buffer = reading_.stored.share();
    const std::span<char> stored = stored_buffer->bytes().first(frame_.stored_bytes);
    if (file_->file->read_at(frame_.data_offset(), stored).size < stored.size()) return;

    std::shared_ptr<LargeBuffer> buffer = reading_.decoded.share();
    const auto size = io::decode_zstd_frame({stored.data(), stored.size()}, buffer->bytes());
    if (!size) return;
    const std::string_view text(buffer->bytes().data(), *size);
    if (is_first() && io::sniff(text) != io::Container::none) return;
    text_ = text;
    buffer_ = std::move(buffer);
  }

  std::optional<Block> next(char* place) override {
    if (!text_ && !fallback_ && file_->wants_frames()) fall_back();
    if (fallback_) return fallback_->next(place);
    if (!file_->wants_frames()) buffer_.reset();
    if (!buffer_) return std::nullopt;

    Block block;
    block.source = file_->source;
    block.decoded = {buffer_, text_->data() + given_};
    block.size = std::min(reading_.block_bytes, text_->size() - given_);
    given_ += block.size;
    const bool frame_done = given_ == text_->size();
    block.last = frame_done && frame_.end_offset() == *file_->file->size();
    block.stored_done = frame_done ? frame_.end_offset()
                                   : frame_.data_offset() + frame_.stored_bytes * given_ / text_->size();
    if (frame_done) buffer_.reset();
    return block;
  }

 private:
  [[nodiscard]] bool is_first() const { return frame_.header_offset == 0; }

  // Streaming has no limit on size, saves the blocks before any damage, and can unpack a tar.
  void fall_back() {
    if (is_first()) {
      file_->streamed = true;
      fallback_ = stream_segment(file_->source->name, file_->file, reading_);
    } else {
      fallback_ = remainder_segment(file_, frame_.header_offset, reading_);
    }
  }

  std::shared_ptr<PzstdFile> file_;
  io::PzstdFrame frame_;
  Reading& reading_;
  std::shared_ptr<LargeBuffer> buffer_;
  std::optional<std::string_view> text_;
  std::size_t given_ = 0;
  std::unique_ptr<Segment> fallback_;
};

}  // namespace

std::unique_ptr<Segment> failed_segment(std::string name, std::string cause) {
  return std::make_unique<FailedSegment>(failure_block(std::move(name), std::move(cause)));
}

std::unique_ptr<Segment> plain_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                       const Reading& reading) {
  return std::make_unique<PlainSegment>(std::move(name), std::move(file), reading.block_bytes);
}

std::unique_ptr<Segment> stream_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                        Reading& reading) {
  return std::make_unique<StreamSegment>(std::move(name), std::move(file), reading);
}

std::unique_ptr<Segment> frame_segment(std::shared_ptr<PzstdFile> file, io::PzstdFrame frame,
                                       Reading& reading) {
  return std::make_unique<FrameSegment>(std::move(file), frame, reading);
}

std::unique_ptr<Segment> remainder_segment(std::shared_ptr<PzstdFile> file, std::uint64_t byte_offset,
                                           Reading& reading) {
  return std::make_unique<RemainderSegment>(std::move(file), byte_offset, reading.block_bytes);
}

}  // namespace pgnkit::batch
