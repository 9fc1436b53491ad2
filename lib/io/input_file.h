// An open input, read at any offset if it is a regular file, or else as a stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "io/container.h"
#include "io/descriptor.h"
#include "io/listing.h"
#include "io/stream.h"

namespace pgnkit::io {

class InputFile {
 public:
  struct Read {
    std::size_t size = 0;
    std::string failure;  ///< why fewer bytes came than there should be
  };

  /// "-" is stdin. Does not wait for a FIFO's writer.
  explicit InputFile(const std::string& path);
  explicit InputFile(const Input& input);

  /// Why it did not open, or nothing if it did.
  [[nodiscard]] const std::string& failure() const { return failure_; }
  /// The size on opening, if `read_at` works. Whatever is appended later is not read.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  [[nodiscard]] bool is_remote() const { return remote_ != nullptr; }
  /// See RemoteFile.
  [[nodiscard]] std::span<const std::uint64_t> frame_offsets() const;
  /// Needs a size, and throws a ReadFailure.
  [[nodiscard]] Container container() const;

  /// Fills `out` as far as `size()` goes. Any thread may call it.
  Read read_at(std::uint64_t byte_offset, std::span<char> out) const;
  /// The same, with a failure thrown as a ReadFailure.
  std::size_t read_or_throw(std::uint64_t byte_offset, std::span<char> out) const;
  /// For a file without a size: fills `out`, unless the file ends or `stop` is requested.
  Read read_next(std::span<char> out, const std::stop_token& stop) const;

 private:
  void open(const std::string& path);
  Read fetch(std::uint64_t byte_offset, std::span<char> out) const;

  Descriptor descriptor_;
  std::shared_ptr<const RemoteFile> remote_;
  std::optional<std::uint64_t> size_;
  std::string failure_;
};

class FileStream final : public Stream {
 public:
  /// Requests to a remote file double from the first size to the second, and start anew after a seek.
  static constexpr std::size_t first_request_bytes = std::size_t{2} << 20;
  static constexpr std::size_t most_request_bytes = std::size_t{16} << 20;

  explicit FileStream(std::shared_ptr<const InputFile> file, std::stop_token stop = {});

  [[nodiscard]] const InputFile& file() const { return *file_; }
  /// Needs a file with a size.
  void seek(std::uint64_t byte_offset);
  /// How much was taken from the file, wherever it lay.
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  std::string_view produce() override;

  std::shared_ptr<const InputFile> file_;
  std::stop_token stop_;
  std::unique_ptr<char[]> piece_;
  std::size_t room_ = 0;
  std::size_t request_bytes_ = first_request_bytes;
  std::uint64_t next_offset_ = 0;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace pgnkit::io
