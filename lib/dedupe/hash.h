// Hashes bring likely copies together. No game is dropped on one.
#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace pgnkit::dedupe {

inline std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace pgnkit::dedupe
