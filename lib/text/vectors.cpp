#include "text/vectors.h"

namespace pgnkit::text {

alignas(64) constinit const std::array<std::array<std::uint8_t, 64>, 256> copies_of_bytes = [] {
  std::array<std::array<std::uint8_t, 64>, 256> copies{};
  for (std::size_t byte = 0; byte < copies.size(); ++byte) copies[byte].fill(static_cast<std::uint8_t>(byte));
  return copies;
}();

}  // namespace pgnkit::text
