// Inputs that can be read more than once, pipes too.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "batch/pipeline.h"
#include "io/scratch_file.h"

namespace pgnkit::dedupe {

class Inputs {
 public:
  /// Searches the directories, and reads each pipe to its end.
  explicit Inputs(batch::Settings settings);

  /// For the pass that reports the sources that fail. The settings borrow this object.
  batch::Settings first_pass() const;
  batch::Settings later_pass() const;

  /// What the user calls the source of a chunk. Any thread may ask.
  std::string name_of(std::string_view source) const;

 private:
  struct Copy {
    std::string name;
    io::ScratchFile file;
  };

  void copy_pipe(const std::string& path);
  void fail(std::string_view source, std::string_view cause) const;

  batch::Settings settings_;
  std::vector<Copy> copies_;
};

}  // namespace pgnkit::dedupe
