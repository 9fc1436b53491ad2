// Replaces a file with its repaired text, in one step or not at all. Every failure is an io::Error.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/container.h"
#include "io/output.h"
#include "repair/destination.h"

namespace pgnkit::repair {

/// Nothing is written before the first edit, so a sound file is only read.
class InPlace final : public Destination {
 public:
  /// Refuses what cannot be rewritten as it was: pipes, archives, and a compression that the name hides.
  explicit InPlace(std::string path);

  void begin_source(std::string_view name) override;
  void keep(std::string_view text) override;
  void replace(std::string_view old_text, std::string_view new_text) override;

  /// For a file that was read to its end.
  void commit();

 private:
  void copy_unchanged_start();
  [[noreturn]] void refuse(std::string_view cause) const;

  std::string path_;
  struct stat original_{};
  io::Container compression_ = io::Container::none;
  std::uint64_t bytes_seen_ = 0;
  std::optional<io::Output> output_;
};

}  // namespace pgnkit::repair
