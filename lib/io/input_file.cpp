#include "io/input_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "io/error.h"

namespace pgnkit::io {

InputFile::InputFile(const std::string& path) { open(path); }

InputFile::InputFile(const Input& input) : remote_(input.remote) {
  if (remote_) {
    size_ = input.size;
  } else {
    open(input.path);
  }
}

void InputFile::open(const std::string& path) {
  descriptor_ = Descriptor(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
  struct stat status{};
  if (!descriptor_ || ::fstat(descriptor_.get(), &status) != 0) {
    failure_ = describe_errno(errno);
    return;
  }
  // Files that the kernel makes up as they are read claim to be empty.
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return;
  if (path == "-") {
    // Stdin's offset is shared with other readers: start where they stopped, and leave it used up.
    if (::lseek(descriptor_.get(), 0, SEEK_CUR) != 0) return;
    ::lseek(descriptor_.get(), status.st_size, SEEK_SET);
  }
  size_ = status.st_size;
}

std::span<const std::uint64_t> InputFile::frame_offsets() const {
  return remote_ ? remote_->frame_offsets() : std::span<const std::uint64_t>{};
}

Container InputFile::container() const {
  std::array<char, sniff_bytes> head{};
  return sniff({head.data(), read_or_throw(0, head)});
}

InputFile::Read InputFile::read_at(std::uint64_t byte_offset, std::span<char> out) const {
  const std::size_t wanted = std::min<std::uint64_t>(out.size(), *size_ - std::min(byte_offset, *size_));
  if (remote_ && wanted != 0) return fetch(byte_offset, out.first(wanted));
  std::size_t filled = 0;
  while (filled < wanted) {
    const std::uint64_t at = byte_offset + filled;
    const ssize_t got = ::pread(descriptor_.get(), &out[filled], wanted - filled, static_cast<off_t>(at));
    if (got > 0) {
      filled += static_cast<std::size_t>(got);
    } else if (got == 0) {
      return {filled, fmt::format("the file shrank while it was read: byte {} of {} is gone", at, *size_)};
    } else if (const int code = errno; code != EINTR) {
      return {filled, fmt::format("cannot read byte {}: {}", at, describe_errno(code))};
    }
  }
  return {filled, {}};
}

InputFile::Read InputFile::fetch(std::uint64_t byte_offset, std::span<char> out) const {
  try {
    const std::size_t size = remote_->read_at(byte_offset, out);
    if (size >= out.size()) return {out.size(), {}};
    return {size, fmt::format("cannot read byte {} of {}: the answer was short", byte_offset + size, *size_)};
  } catch (const std::exception& error) {
    return {0, fmt::format("cannot read byte {}: {}", byte_offset, error.what())};
  }
}

std::size_t InputFile::read_or_throw(std::uint64_t byte_offset, std::span<char> out) const {
  const Read got = read_at(byte_offset, out);
  if (!got.failure.empty()) throw ReadFailure(got.failure);
  return got.size;
}

InputFile::Read InputFile::read_next(std::span<char> out, const std::stop_token& stop) const {
  constexpr int stop_check_ms = 20;
  std::size_t filled = 0;
  while (filled < out.size()) {
    if (stop.stop_requested()) return {filled, "reading was stopped"};
    // Without the poll, a FIFO whose writer has yet to come would read as empty.
    pollfd readable{descriptor_.get(), POLLIN, 0};
    if (::poll(&readable, 1, stop_check_ms) <= 0) continue;
    const ssize_t got = ::read(descriptor_.get(), &out[filled], out.size() - filled);
    if (got == 0) break;
    if (got > 0) {
      filled += static_cast<std::size_t>(got);
    } else if (errno != EINTR && errno != EAGAIN) {
      return {filled, describe_errno(errno)};
    }
  }
  return {filled, {}};
}

FileStream::FileStream(std::shared_ptr<const InputFile> file, std::stop_token stop)
    : file_(std::move(file)), stop_(std::move(stop)) {}

void FileStream::seek(std::uint64_t byte_offset) {
  restart_at(byte_offset);
  next_offset_ = byte_offset;
  request_bytes_ = first_request_bytes;
}

std::string_view FileStream::produce() {
  if (stop_.stop_requested()) {
    end("reading was stopped");
    return {};
  }
  const std::size_t size = file_->is_remote() ? request_bytes_ : piece_bytes;
  request_bytes_ = std::min(2 * request_bytes_, most_request_bytes);
  if (size > room_) piece_ = std::make_unique_for_overwrite<char[]>(room_ = size);
  const std::span<char> piece(piece_.get(), size);
  InputFile::Read got = file_->size() ? file_->read_at(next_offset_, piece) : file_->read_next(piece, stop_);
  if (got.size < piece.size()) end(std::move(got.failure));
  next_offset_ += got.size;
  bytes_read_ += got.size;
  return {piece.data(), got.size};
}

}  // namespace pgnkit::io
