// Spreads games over any number of files, of which at most one is open at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "filter/file_names.h"
#include "splice/destination.h"

namespace pgnkit::filter {

struct SplitPlace {
  PathPattern pattern;
  std::span<const std::string> inputs;  ///< no file of theirs is written over
  std::string other_output;             ///< nor is this one
};

class Split : public splice::Destination {
 public:
  /// Puts the files in place or, unless the input was `complete`, keeps those that may lack games as
  /// FILE.partial. Returns the number of files.
  virtual std::uint64_t finish(bool complete) = 0;
};

/// Files 000001, 000002 and so on, each put in place once it is full.
std::unique_ptr<Split> split_by_count(const SplitPlace& place, std::uint64_t games_in_each);
/// A file for each of `Piece::groups`. Until `finish`, the games wait in a temporary file beside them.
std::unique_ptr<Split> split_by_group(const SplitPlace& place);

}  // namespace pgnkit::filter
