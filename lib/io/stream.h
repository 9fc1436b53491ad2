// Bytes in order, from a file or through a decoder. A stream that breaks first delivers what it has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace pgnkit::io {

/// A stream works in pieces of its own choosing, so what it saves from damaged data does not depend on
/// how it is read.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// The next bytes, fewer than `at_least` only at the end. The view lasts until the next peek or read.
  std::string_view peek(std::size_t at_least = 1);
  /// Passes over bytes that `peek` showed.
  void skip(std::size_t size);
  /// Fills `out`, unless the stream ends first.
  std::size_t read(std::span<char> out);
  /// Passes over all that is left, which verifies it.
  void drain();

  [[nodiscard]] std::uint64_t position() const { return position_; }
  /// At the end: why it came early, or nothing if it did not.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 protected:
  /// Small enough for the cache, and for malloc to serve without a system call.
  static constexpr std::size_t piece_bytes = std::size_t{64} * 1024;

  /// The next piece, which lasts until the next call; empty at the end.
  virtual std::string_view produce() = 0;
  /// Ends the stream after the piece being produced. An empty cause is a clean end.
  void end(std::string cause);
  /// Forgets what was produced, as the next piece will come from `position`.
  void restart_at(std::uint64_t position);

 private:
  std::string_view ready_;
  std::string joined_;
  std::string failure_;
  std::uint64_t position_ = 0;
  bool ended_ = false;
};

}  // namespace pgnkit::io
