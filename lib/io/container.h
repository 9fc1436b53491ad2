// The compressed and archive formats, and how their first bytes give them away.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pgnkit::io {

enum class Container : std::uint8_t { none, zstd, gzip, bzip2, xz, zip, seven_zip, tar };

/// How much of a file `sniff` needs. The tar signature lies furthest in.
inline constexpr std::size_t sniff_bytes = 265;

[[nodiscard]] Container sniff(std::string_view head);

[[nodiscard]] std::string_view name_of(Container container);

[[nodiscard]] constexpr bool is_archive(Container container) {
  return container == Container::zip || container == Container::seven_zip || container == Container::tar;
}

}  // namespace pgnkit::io
