// A file in TMPDIR that has no name, and so vanishes however the run ends. Every failure is an io::Error.
#pragma once

#include <string>
#include <string_view>

#include "io/descriptor.h"

namespace pgnkit::dedupe {

class ScratchFile {
 public:
  ScratchFile();

  void append(std::string_view bytes);
  /// Opens the file from within this process.
  std::string path() const { return "/dev/fd/" + std::to_string(descriptor_.get()); }

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::string directory_;
  io::Descriptor descriptor_;
};

}  // namespace pgnkit::dedupe
