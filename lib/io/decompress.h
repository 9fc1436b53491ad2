// A compressed stream, read as what it holds.
#pragma once

#include <memory>

#include "io/container.h"
#include "io/stream.h"

namespace pgnkit::io {

/// Decodes frame after frame to the end of `stored`, and verifies each. A failure names a byte of `stored`.
[[nodiscard]] std::unique_ptr<Stream> decompress(Container compression, std::unique_ptr<Stream> stored);

}  // namespace pgnkit::io
