#include "filter/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "io/error.h"

namespace pgnkit::filter {

void Spool::append(std::string_view bytes) {
  constexpr std::size_t most_in_memory = std::size_t{4} << 20;
  if (latest_.size() + bytes.size() > most_in_memory) {
    store(latest_);
    latest_.clear();
  }
  if (bytes.size() > most_in_memory) {
    store(bytes);
  } else {
    latest_ += bytes;
  }
}

void Spool::store(std::string_view bytes) {
  if (!file_) {
    if (directory_.empty()) directory_ = std::filesystem::temp_directory_path();
    std::string name = directory_ / ".pgnkit-XXXXXX";
    file_ = io::Descriptor(::mkostemp(name.data(), O_CLOEXEC));
    if (!file_) fail();
    ::unlink(name.c_str());
  }
  stored_ += bytes.size();
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string_view Spool::read(std::uint64_t offset, std::size_t length) {
  if (offset >= stored_) return std::string_view(latest_).substr(offset - stored_, length);
  if (fetched_.size() < length) fetched_.resize(length);
  for (std::size_t done = 0; done < length;) {
    const ssize_t got =
        ::pread(file_.get(), &fetched_[done], length - done, static_cast<off_t>(offset + done));
    if (got == 0) errno = EIO;
    if (got <= 0 && errno != EINTR) fail();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return {fetched_.data(), length};
}

void Spool::fail() const {
  const int code = errno;
  throw io::Error(directory_.native(), "cannot keep a temporary file: " + io::describe_errno(code));
}

}  // namespace pgnkit::filter
