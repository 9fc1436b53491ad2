// One spelling for each line, so that equal positions have equal text.
#pragma once

#include "positions/line.h"
#include "text/buffer.h"

namespace pgnkit::positions {

/// Writes a six-field X-FEN or, if there are operations, an EPD record that keeps them all, in order.
/// A line that was not understood to its end is copied. There is no line end.
void write_normalized(text::Buffer& out, const Line& line);

}  // namespace pgnkit::positions
