// The units of reading: a plain file, a pzstd frame (see frames.h), or a file that must be streamed.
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
#include "batch/part.h"
#include "batch/pool.h"
#include "io/input_file.h"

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

/// The next bytes of `text`, as many as `place` holds.
Block read_block(std::shared_ptr<Source> source, io::Stream& text, std::span<char> place);

std::unique_ptr<Segment> failed_segment(std::string name, std::string cause);

std::unique_ptr<Segment> plain_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                       const Part& part, Reading& reading);

/// Any input, through all its containers. Preparing a regular file decodes its start.
std::unique_ptr<Segment> stream_segment(std::string name, std::shared_ptr<const io::InputFile> file,
                                        Reading& reading);

}  // namespace pgnkit::batch
