// The stretch of one plain or pzstd file that goes with a range of its stored bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "batch/pipeline.h"
#include "io/listing.h"

namespace pgnkit::batch {

struct Range {
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  std::uint64_t begin = 0;
  std::uint64_t end = unbounded;

  [[nodiscard]] std::uint64_t size() const { return end - begin; }
};

/// By default, a whole file.
struct Part {
  Range text;           ///< from seam to seam, in uncompressed bytes
  Range stored;         ///< of a pzstd file, whole frames; the text goes on a little into the next
  std::string failure;  ///< why the text ends where it does, if that is no seam

  // Only for a pzstd file.
  std::size_t frame_text_bytes = 0;
  std::uint64_t frames_before = 0;
};

/// Nothing if the file cannot be cut, which does not depend on `stored`. The text is empty if no seam lies
/// in the range. Throws an io::ReadFailure if it cannot tell where the part starts.
[[nodiscard]] std::optional<Part> find_part(const io::Input& input, Range stored, const Job& job,
                                            const std::stop_token& stop);

}  // namespace pgnkit::batch
