// An input that is no local file, such as an object in a bucket, read by range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

namespace pgnkit::io {

class RemoteFile {
 public:
  virtual ~RemoteFile() = default;

  /// Asked once a run, of every input, by the thread that starts the run.
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Fills `out`, which lies within the file, and returns how much it filled. Any thread may call it, and
  /// several at once. A short count or a std::exception fails this input alone, with `what()` as the cause.
  virtual std::size_t read_at(std::uint64_t byte_offset, std::span<char> out) const = 0;

  /// What `pzstd_frame_offsets` gave for this file, if that is at hand. Without it, a shard of a pzstd dump
  /// must make a small request for each frame before its own, to learn its offset.
  [[nodiscard]] virtual std::span<const std::uint64_t> frame_offsets() const { return {}; }
};

/// By the name that records and messages give them.
using RemoteFiles = std::map<std::string, std::shared_ptr<const RemoteFile>, std::less<>>;

}  // namespace pgnkit::io
