// A stretch of one source's bytes, named in input order and loaded by any thread.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "io/input_file.h"

namespace pgnkit::batch {

struct Source {
  enum class Kind : std::uint8_t { file, archive_member, unopened };

  Source(std::string source_name, Kind source_kind, std::uint64_t start = 0)
      : name(std::move(source_name)), kind(source_kind), first_byte(start) {}

  const std::string name;
  const Kind kind;
  const std::uint64_t first_byte;  ///< the uncompressed offset at which reading starts
  /// Set in input order once the source has failed, so that work on its later blocks can be spared.
  std::atomic<bool> abandoned = false;
};

/// Where blocks begin and end depends on the input and the block size, never on threads or timing.
struct Block {
  std::shared_ptr<Source> source;
  std::size_t size = 0;
  bool last = false;
  std::string failure;            ///< why the source ends early, after this block
  std::uint64_t stored_done = 0;  ///< of all inputs, once this block is merged

  // With neither a file nor decoded bytes, the block is loaded already.
  std::shared_ptr<const io::InputFile> file;
  std::uint64_t file_offset = 0;
  std::shared_ptr<const char> decoded;

  /// Brings the bytes to `place` and lets go of where they were. A short read makes this the last block.
  void load(char* place);
};

}  // namespace pgnkit::batch
