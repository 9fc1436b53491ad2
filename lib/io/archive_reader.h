// The files in a zip, 7z or tar archive, one after another.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "io/container.h"
#include "io/input_file.h"
#include "io/stream.h"

struct archive;

namespace pgnkit::io {

class ArchiveReader {
 public:
  ArchiveReader(Container format, std::unique_ptr<Stream> stored);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;
  ~ArchiveReader();

  /// Moves to the next regular file and gives its path, or nothing at the end.
  std::optional<std::string> next();
  /// The bytes of that file. The stream may be used until `next` is called.
  std::unique_ptr<Stream> open_member();

  /// At the end: why it came early, unless a member's stream has said so already.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  class Member;

  bool open(int (*support_format)(archive*));
  std::int64_t seek(std::int64_t offset, int whence);
  void finish();
  void give_up(std::string cause);
  [[nodiscard]] std::string explain() const;
  [[nodiscard]] std::string truncation() const;

  Container format_;
  std::unique_ptr<Stream> stored_;
  FileStream* seekable_ = nullptr;  ///< `stored_`, if it is a regular file
  archive* archive_ = nullptr;
  std::string failure_;
  bool zip_directory_found_ = false;
  bool member_encrypted_ = false;
  bool ran_dry_ = false;  ///< libarchive asked for more than `stored_` holds
  bool opened_ = false;   // until then, asking libarchive about the format reads out of bounds
  bool ended_ = false;
};

}  // namespace pgnkit::io
