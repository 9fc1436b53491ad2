// The one place where text becomes a JSON string.
#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "text/buffer.h"

namespace pgnkit::text {

/// `out << JsonString{bytes}` writes them decoded (see encoding.h), escaped and quoted. Controls and
/// Unicode's line separators are escaped too, so a record is one harmless line to every reader.
struct JsonString {
  std::string_view bytes;
};

Buffer& operator<<(Buffer& out, JsonString string);

/// Writes null for a missing value.
template <typename Value>
Buffer& operator<<(Buffer& out, const std::optional<Value>& value) {
  return value ? out << *value : out << "null";
}

}  // namespace pgnkit::text
