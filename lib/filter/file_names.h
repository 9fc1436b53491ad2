// Names for the files of a split, made from values that anyone may have written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>

namespace pgnkit::filter {

/// A path with {} where each file's name goes.
class PathPattern {
 public:
  /// A text without {} is a directory, to be filled with .pgn files. Throws std::invalid_argument.
  explicit PathPattern(std::string_view text);

  std::filesystem::path with(std::string_view name) const { return before_ + std::string(name) + after_; }
  /// The deepest one that holds all the files.
  std::filesystem::path directory() const;

 private:
  std::string before_;
  std::string after_;
};

/// Gives each group a name that is one plain part of a path on any system, and that differs from every
/// other even where case and the composition of accents are ignored.
class FileNamer {
 public:
  /// Once for each group, whose values each close with `value_end`.
  std::string name(std::string_view group);

 private:
  std::unordered_map<std::string, std::uint64_t> uses_;
};

}  // namespace pgnkit::filter
