// The units of reading: a plain file, a pzstd frame, or a file that must be streamed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "batch/block.h"
#include "batch/large_buffer.h"
#include "batch/pool.h"
#include "io/input_file.h"
#include "io/pzstd.h"

namespace pgnkit::batch {

/// What the segments of one run share. It outlives them and their blocks.
struct Reading {
  std::span<const std::string> extensions;
  std::string encoding;
  std::size_t block_bytes = 0;
  std::stop_token stop;
  Pool<LargeBuffer> decoded{std::make_unique<LargeBuffer>};
  /// Apart from `decoded`, so that a buffer filled to the brim is not kept for a fifth as many bytes.
  Pool<LargeBuffer> stored{std::make_unique<LargeBuffer>};
};

/// Its blocks are the same whether or not it was prepared. Their `stored_done` counts within the file.
class Segment {
 public:
  enum class Preparation : std::uint8_t {
    none,
    optional,  ///< `hurry` cuts it short
    required,
  };

  virtual ~Segment() = default;

  [[nodiscard]] virtual Preparation preparation() const { return Preparation::none; }
  /// Decodes ahead of the pipeline. Runs on any thread, at most once, and is over before `next`.
  virtual void prepare() {}
  /// Says that the pipeline is waiting. May be called during `prepare`.
  virtual void hurry() {}
  /// Nothing at the end. Bytes that cannot be loaded later are read into `place`, which holds one block.
  virtual std::optional<Block> next(char* place) = 0;
};

/// What the frames of one pzstd file share.
struct PzstdFile {
  std::shared_ptr<const io::InputFile> file;
  std::shared_ptr<Source> source;
  /// A segment has taken over the rest of the file as a stream, so the later ones are void.
  std::atomic<bool> streamed = false;

  [[nodiscard]] bool wants_frames() const { return !streamed && !source->abandoned; }
};

std::unique_ptr<Segment> failed_segment(std::string name, std::string cause);

std::unique_ptr<Segment> plain_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                       const Reading& reading);

/// Any input, through all its containers. Preparing a regular file decodes its start.
std::unique_ptr<Segment> stream_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                        Reading& reading);

/// One frame. If that cannot be decoded in one go, the segment streams the file from there to its end.
std::unique_ptr<Segment> frame_segment(std::shared_ptr<PzstdFile> file, io::PzstdFrame frame,
                                       Reading& reading);

/// The rest of a pzstd file, from where no whole frame is announced.
std::unique_ptr<Segment> remainder_segment(std::shared_ptr<PzstdFile> file, std::uint64_t byte_offset,
                                           Reading& reading);

}  // namespace pgnkit::batch
