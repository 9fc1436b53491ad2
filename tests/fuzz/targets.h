// What the fuzzer does with its bytes, for each parser. A target throws if a promise is broken.
#pragma once

#include <span>
#include <string_view>

namespace pgnkit::fuzz {

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

std::span<const Target> targets();

}  // namespace pgnkit::fuzz
