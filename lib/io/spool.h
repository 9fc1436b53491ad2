// Bytes put aside for later: in memory while they are few, and then in a file without a name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "io/scratch_file.h"

namespace pgnkit::io {

/// Every failure is an io::Error.
class Spool {
 public:
  /// An empty `directory` is the system's, which TMPDIR names.
  explicit Spool(std::filesystem::path directory = {}) : directory_(std::move(directory)) {}

  std::uint64_t size() const { return stored_ + latest_.size(); }
  void append(std::string_view bytes);
  /// Of bytes from one `append`. The result lasts until the next call.
  std::string_view read(std::uint64_t offset, std::size_t length);

  template <typename Plain>
  void append_object(const Plain& object) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    append({reinterpret_cast<const char*>(&object), sizeof object});
  }

  template <typename Plain>
  Plain read_object(std::uint64_t offset) {
    Plain object;
    read(offset, sizeof object).copy(reinterpret_cast<char*>(&object), sizeof object);
    return object;
  }

 private:
  void store(std::string_view bytes);

  std::filesystem::path directory_;
  std::optional<ScratchFile> file_;
  std::uint64_t stored_ = 0;
  std::string latest_;
  std::string fetched_;
};

}  // namespace pgnkit::io
