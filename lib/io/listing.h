// Turns the paths on a command line into the files to read, opening none of them.
#pragma once

#include <sys/stat.h>

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/remote_file.h"

namespace pgnkit::io {

/// Equal for all the names and links of one file.
struct FileId {
  dev_t device = 0;
  ino_t inode = 0;

  static FileId of(const struct stat& status) { return {status.st_dev, status.st_ino}; }
  auto operator<=>(const FileId&) const = default;
};

struct Input {
  std::string path;
  std::optional<FileId> regular_file;  ///< nothing for a pipe, a device or a remote file
  std::uint64_t size = 0;
  std::string failure;  ///< why it cannot be read, if that is known already
  std::shared_ptr<const RemoteFile> remote = {};

  [[nodiscard]] bool is_pipe() const { return !regular_file && !remote && failure.empty(); }
};

/// Each directory gives way to its wanted files, at any depth and sorted by name. "-" is stdin.
[[nodiscard]] std::vector<Input> list_inputs(std::span<const std::string> paths,
                                             std::span<const std::string> extensions,
                                             const RemoteFiles& remote = {});

}  // namespace pgnkit::io
