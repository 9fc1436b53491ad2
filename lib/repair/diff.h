// The edits as a unified diff, made as the text streams by. As for patch(1), only LF ends a line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "repair/destination.h"

namespace pgnkit::repair {

class UnifiedDiff final : public Destination {
 public:
  explicit UnifiedDiff(Write write) : write_(std::move(write)) {}

  void begin_source(std::string_view name) override;
  void keep(std::string_view text) override;
  void replace(std::string_view old_text, std::string_view new_text) override;
  void finish() override;

 private:
  struct Range {
    std::uint64_t first = 1;
    std::uint64_t count = 0;
  };

  void add_unchanged(std::string_view text);
  void close_change();
  /// Moves lines from the front of `unchanged_` into the hunk.
  void take_context(std::uint64_t lines);
  std::uint64_t add_lines(char sign, std::string_view lines);
  void close_hunk();

  Write write_;
  std::string header_;  // until the source's first hunk is written

  std::string hunk_;
  Range old_range_, new_range_;  // of the hunk, which `unchanged_` follows
  std::string unchanged_;
  std::uint64_t unchanged_lines_ = 0;  // whole ones
  bool changing_ = false;              // the line after `unchanged_` has an edit
  std::string old_lines_, new_lines_;
};

}  // namespace pgnkit::repair
