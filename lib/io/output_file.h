// A file that appears whole or not at all. Unbuffered; every failure is an io::Error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/descriptor.h"

namespace pgnkit::io {

class OutputFile {
 public:
  /// "-" is stdout. That, devices and FIFOs cannot be replaced, and are written directly.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Without a commit, leaves nothing behind.
  ~OutputFile();

  void write(std::string_view bytes);
  /// Waits until the bytes are on the disk, if there is an old file to lose. A commit does so too.
  void sync() { sync_before_replacing(target_); }
  /// Replaces the file, or the one that it links to, in one step.
  void commit();
  /// Puts the bytes at `path` instead, which is on the file system of `target()`.
  void commit_as(const std::filesystem::path& path);

  /// The file that `commit` replaces. Empty when writing directly.
  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  [[nodiscard]] bool is_terminal() const;

 private:
  void open_beside_target();
  void sync_before_replacing(const std::filesystem::path& path);
  [[noreturn]] void fail(std::string_view action) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  ///< empty while the bytes have no name
  Descriptor descriptor_;
};

}  // namespace pgnkit::io
