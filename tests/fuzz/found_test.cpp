#include <filesystem>
#include <fstream>
#include <iterator>

#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace pgnkit::fuzz {
namespace {

// inputs/TARGET holds a seed or two, and the smallest input for each fault that the fuzzer has found.
TEST(Fuzzing, EveryKeptInputPasses) {
  for (const Target& target : targets()) {
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::path(PGNKIT_FUZZ_INPUTS) / target.name)) {
      std::ifstream file(entry.path(), std::ios::binary);
      const std::string bytes(std::istreambuf_iterator<char>(file), {});
      EXPECT_NO_THROW(target.run(bytes)) << entry.path();
    }
  }
}

}  // namespace
}  // namespace pgnkit::fuzz
