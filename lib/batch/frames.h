// Reads a pzstd file frame by frame, so that the frames can be decoded in parallel.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "batch/part.h"
#include "batch/segment.h"
#include "io/input_file.h"

namespace pgnkit::batch {

class Frames {
 public:
  /// What the segments of one file share.
  struct File;

  Frames(std::string name, std::shared_ptr<const io::InputFile> file, const Part& part, Reading& reading);

  [[nodiscard]] bool done() const { return !file_; }
  /// One frame or, from where no whole frame is announced, all that is left.
  std::unique_ptr<Segment> next();

 private:
  std::shared_ptr<File> file_;
  Reading& reading_;
  std::uint64_t byte_offset_;
  std::uint64_t frames_end_;
};

}  // namespace pgnkit::batch
