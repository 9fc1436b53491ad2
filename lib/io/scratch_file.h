// A file that has no name, and so vanishes however the run ends. Every failure is an io::Error.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "io/descriptor.h"

namespace pgnkit::io {

class ScratchFile {
 public:
  /// An empty `directory` is the system's, which TMPDIR names.
  explicit ScratchFile(std::string directory = {});

  void append(std::string_view bytes);
  void read(std::uint64_t byte_offset, std::span<char> out) const;
  /// Opens the file from within this process.
  std::string path() const { return "/dev/fd/" + std::to_string(descriptor_.get()); }

 private:
  [[noreturn]] void fail(std::string_view action) const;

  bool in_tmpdir_;
  std::string directory_;
  Descriptor descriptor_;
};

}  // namespace pgnkit::io
