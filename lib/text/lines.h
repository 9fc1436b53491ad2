// Lines and columns. A line ends with LF, CRLF or a bare CR, and columns count characters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace pgnkit::text {

std::uint64_t count_line_ends(std::string_view text);

/// Where the line that holds `offset` starts, and where its text ends.
std::size_t line_start(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);

/// Counted from 1.
struct Place {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
  /// Stands in for the line where that cannot be known, as in a shard that starts within a file.
  std::optional<std::uint64_t> byte_offset = {};

  std::optional<std::uint64_t> known_line() const { return byte_offset ? std::nullopt : std::optional{line}; }
};

/// Turns offsets into places, in time linear in the text when they are asked for in rising order.
class Locator {
 public:
  Locator() = default;
  Locator(std::string_view text, Place start) : text_(text), place_(start) {}

  /// `offset` is at least the last one asked for. Copy the locator to keep a way back.
  Place advance_to(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Place place_;
};

}  // namespace pgnkit::text
