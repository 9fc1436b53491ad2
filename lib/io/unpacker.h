// Takes off an input's compression and opens its archives, down to the texts inside.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/archive_reader.h"
#include "io/stream.h"

namespace pgnkit::io {

class Unpacker {
 public:
  /// Containers within containers: a .pgn.gz in a .tar.xz lies three deep.
  static constexpr std::size_t max_depth = 6;

  /// A text, or else a container that failed.
  struct Item {
    std::string name;              ///< "week.zip/week.pgn"
    std::unique_ptr<Stream> text;  ///< may be used until `next` is called
    std::string failure;
    bool in_archive = false;
  };

  /// `extensions` choose the members of archives, and are borrowed. `encoding` may be empty.
  Unpacker(std::string name, std::unique_ptr<Stream> stored, std::span<const std::string> extensions,
           std::string encoding);

  /// Nothing at the end.
  std::optional<Item> next();

 private:
  struct OpenArchive {
    std::string name;
    std::size_t depth = 0;
    std::unique_ptr<ArchiveReader> reader;
    bool held_wanted = false;
  };

  /// Gives nothing for an archive, which becomes the innermost open one.
  std::optional<Item> unwrap(std::string name, std::unique_ptr<Stream> stream, std::size_t depth);
  std::optional<Item> advance_in_archive();

  std::string name_;
  std::unique_ptr<Stream> stored_;
  std::span<const std::string> extensions_;
  std::string encoding_;
  std::vector<OpenArchive> archives_;
};

}  // namespace pgnkit::io
