// The libFuzzer entry point. PGNKIT_FUZZ_TARGET names the target; see scripts/fuzz.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using pgnkit::fuzz::Target;
  static const Target target = [] {
    const char* const name = std::getenv("PGNKIT_FUZZ_TARGET");
    const auto all = pgnkit::fuzz::targets();
    const auto found = std::ranges::find(all, std::string_view{name != nullptr ? name : ""}, &Target::name);
    if (found == all.end()) std::abort();
    return *found;
  }();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
