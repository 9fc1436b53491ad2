#include "io/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include "io/error.h"

namespace pgnkit::io {

ScratchFile::ScratchFile(std::string directory)
    : in_tmpdir_(directory.empty()), directory_(std::move(directory)) {
  if (in_tmpdir_) {
    const char* const named = std::getenv("TMPDIR");
    directory_ = named != nullptr && *named != '\0' ? named : "/tmp";
  }
  std::string name = directory_ + "/.pgnkit-XXXXXX";
  descriptor_ = Descriptor(::mkostemp(name.data(), O_CLOEXEC));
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

void ScratchFile::read(std::uint64_t byte_offset, std::span<char> out) const {
  for (std::size_t done = 0; done < out.size();) {
    const ssize_t got =
        ::pread(descriptor_.get(), &out[done], out.size() - done, static_cast<off_t>(byte_offset + done));
    if (got == 0) errno = EIO;
    if (got <= 0 && errno != EINTR) fail("read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
}

void ScratchFile::fail(std::string_view action) const {
  const int code = errno;
  throw Error(directory_, fmt::format("cannot {} a temporary file: {}{}", action, describe_errno(code),
                                      in_tmpdir_ ? "; set TMPDIR to another directory" : ""));
}

}  // namespace pgnkit::io
