#include "batch/segment.h"

#include <algorithm>
#include <deque>
#include <utility>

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

class FailedSegment final : public Segment {
 public:
  explicit FailedSegment(Block block) : block_(std::move(block)) {}
  std::optional<Block> next(char* /*place*/) override { return std::exchange(block_, std::nullopt); }

 private:
  std::optional<Block> block_;
};

class PlainSegment final : public Segment {
 public:
  PlainSegment(std::string name, std::shared_ptr<const io::InputFile> file, const Part& part,
               Reading& reading)
      : source_(std::make_shared<Source>(std::move(name), Source::Kind::file, part.text.begin)),
        file_(std::move(file)),
        left_{part.text.begin, std::min(part.text.end, *file_->size())},
        failure_(part.failure),
        reading_(reading) {}

  std::optional<Block> next(char* /*place*/) override {
    if (!file_ || source_->abandoned) return std::nullopt;
    Block block;
    block.source = source_;
    block.file_offset = left_.begin;
    block.size = std::min<std::uint64_t>(reading_.block_bytes, left_.size());
    if (file_->is_remote()) {
      take_fetched(block);
    } else {
      block.file = file_;
    }
    left_.begin += block.size;
    block.stored_done = left_.begin;
    block.last = left_.size() == 0;
    if (block.last) {
      block.failure = std::move(failure_);
      file_.reset();  // so that the block closes it, in the parallel stage
    }
    return block;
  }

 private:
  void take_fetched(Block& block) {
    if (fetched_.empty()) {
      buffer_.reset();
      buffer_ = reading_.stored.share();
      const std::size_t wanted = std::min<std::uint64_t>(io::FileStream::most_request_bytes, left_.size());
      io::InputFile::Read got = file_->read_at(left_.begin, buffer_->bytes().first(wanted));
      fetched_ = {buffer_->bytes().data(), got.size};
      if (!got.failure.empty()) {
        left_.end = left_.begin + got.size;
        failure_ = std::move(got.failure);
      }
    }
    block.size = std::min(block.size, fetched_.size());
    block.decoded = {buffer_, fetched_.data()};
    fetched_ = fetched_.subspan(block.size);
  }

  std::shared_ptr<Source> source_;
  std::shared_ptr<const io::InputFile> file_;
  Range left_;
  std::string failure_;
  Reading& reading_;
  // For a remote file.
  std::shared_ptr<LargeBuffer> buffer_;
  std::span<const char> fetched_;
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

}  // namespace

Block read_block(std::shared_ptr<Source> source, io::Stream& text, std::span<char> place) {
  Block block;
  block.source = std::move(source);
  block.size = text.read(place);
  block.last = block.size < place.size();
  if (block.last) block.failure = text.failure();
  return block;
}

std::unique_ptr<Segment> failed_segment(std::string name, std::string cause) {
  return std::make_unique<FailedSegment>(failure_block(std::move(name), std::move(cause)));
}

std::unique_ptr<Segment> plain_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                       const Part& part, Reading& reading) {
  return std::make_unique<PlainSegment>(std::move(name), std::move(file), part, reading);
}

std::unique_ptr<Segment> stream_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                        Reading& reading) {
  return std::make_unique<StreamSegment>(std::move(name), std::move(file), reading);
}

}  // namespace pgnkit::batch
