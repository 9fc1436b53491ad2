// A stream in a named encoding, read as UTF-8.
#pragma once

#include <memory>
#include <string>

#include "io/stream.h"

namespace pgnkit::io {

/// Throws an Error unless iconv knows `encoding`.
void check_encoding(const std::string& encoding);

/// Each code unit that is not valid in `encoding` becomes U+FFFD.
[[nodiscard]] std::unique_ptr<Stream> transcode(const std::string& encoding, std::unique_ptr<Stream> encoded);

}  // namespace pgnkit::io
