#include "io/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <tuple>

#include "io/error.h"

namespace pgnkit::io {
namespace {

namespace fs = std::filesystem;

constexpr mode_t default_mode = 0666;

fs::path directory_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

/// Where `path` leads, whether or not that exists. Empty for /dev/stdout and its like, which stand for a
/// descriptor that somebody holds open.
fs::path follow_links(fs::path path) {
  std::error_code ignored;
  while (fs::is_symlink(path, ignored)) {
    const fs::path directory = fs::canonical(directory_of(path), ignored);
    if (directory.native().starts_with("/proc/")) return {};
    path = directory / fs::read_symlink(path, ignored);
  }
  return path;
}

fs::path temporary_beside(const fs::path& path) {
  std::random_device random;
  return directory_of(path) / fmt::format(".pgnkit-{:08x}{:08x}.tmp", random(), random());
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  if (path == "-") {
    descriptor_ = Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    if (!descriptor_) fail("write");
    return;
  }
  if (path.ends_with('/')) throw Error(path, "the output is one file, and this names a directory");
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail("create");
  if (!exists || S_ISREG(old.st_mode)) target_ = follow_links(path);
  if (target_.empty()) {
    const int append = S_ISREG(old.st_mode) ? O_APPEND : 0;
    descriptor_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | append));
    if (!descriptor_) fail("write");
    return;
  }
  // Renaming needs no right to the old file, but whoever made it read-only wants it kept.
  if (exists && ::access(path.c_str(), W_OK) != 0) fail("write");
  open_beside_target();
  if (exists) {
    // Only root may give a file away, and some file systems have no modes: neither is worth a failure.
    if (::fchown(descriptor_.get(), old.st_uid, old.st_gid) != 0)
      std::ignore = ::fchown(descriptor_.get(), static_cast<uid_t>(-1), old.st_gid);
    std::ignore = ::fchmod(descriptor_.get(), old.st_mode & 07777U);
  }
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::open_beside_target() {
#ifdef O_TMPFILE
  // A file without a name vanishes even on SIGKILL. Naming it later takes /proc.
  if (::access("/proc/self/fd", X_OK) == 0) {
    descriptor_ =
        Descriptor(::open(directory_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, default_mode));
    if (descriptor_) return;
  }
#endif
  temporary_ = temporary_beside(target_);
  descriptor_ = Descriptor(::open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, default_mode));
  if (!descriptor_) fail("create");
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_.get(), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      // Another process may have made a shared pipe or terminal non-blocking.
      pollfd writable{descriptor_.get(), POLLOUT, 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

// A rename may reach the disk before the bytes do, and a power cut then leaves an empty file. A new file
// can be made again, so only a replacement pays for the wait.
void OutputFile::sync_before_replacing(const fs::path& path) {
  if (::access(path.c_str(), F_OK) != 0) return;
  // EINVAL comes from a file system that cannot sync.
  if (::fsync(descriptor_.get()) != 0 && errno != EINVAL) fail("write");
}

void OutputFile::commit() { commit_as(target_); }

void OutputFile::commit_as(const fs::path& path) {
  const bool replaces = !target_.empty();
  if (replaces) sync_before_replacing(path);
  // A link cannot replace a file, so the bytes get a passing name first.
  if (replaces && temporary_.empty()) {
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_.get());
    temporary_ = temporary_beside(target_);
    if (::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0)
      fail("create");
  }
  if (!descriptor_.close()) fail("write");
  if (replaces && std::rename(temporary_.c_str(), path.c_str()) != 0) fail("replace");
  temporary_.clear();
}

bool OutputFile::is_terminal() const { return ::isatty(descriptor_.get()) != 0; }

void OutputFile::fail(std::string_view action) const {
  const int code = errno;
  throw Error(name_, fmt::format("cannot {}: {}", action, describe_errno(code)));
}

}  // namespace pgnkit::io
