#include "dedupe/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include <fmt/core.h>

#include "io/error.h"

namespace pgnkit::dedupe {

ScratchFile::ScratchFile() {
  const char* const chosen = std::getenv("TMPDIR");
  directory_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = directory_ + "/pgnkit-XXXXXX";
  descriptor_ = io::Descriptor(::mkostemp(name.data(), O_CLOEXEC));
  if (!descriptor_ || ::unlink(name.c_str()) != 0) fail("create");
}

void ScratchFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) fail("write");
    bytes.remove_prefix(written);
  }
}

void ScratchFile::fail(std::string_view action) const {
  const int code = errno;
  throw io::Error(directory_, fmt::format("cannot {} a temporary file: {}; set TMPDIR to another directory",
                                          action, io::describe_errno(code)));
}

}  // namespace pgnkit::dedupe
