// What the pipeline hands to a job, and the rule by which a format lets its text be cut.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace pgnkit::batch {

/// Every text that a cutter or a worker sees is followed by this many NUL bytes, for wide loads.
inline constexpr std::size_t padding = 128;

/// How much some text holds. Tallies of consecutive chunks add up.
struct Tally {
  std::uint64_t records = 0;
  std::uint64_t line_ends = 0;
  std::uint64_t columns = 0;  ///< characters after the last line end
};

/// A run of whole records from one source. The views last until the worker's `merge` returns.
struct Chunk {
  std::string_view source;  ///< as the user knows it: "club.pgn", "week.zip/week.pgn", "-"
  std::string_view text;
  std::uint64_t byte_offset = 0;  ///< of `text` in the uncompressed source
  Tally before;                   ///< the source's earlier chunks; known from `process` on
  bool overflow = false;          ///< the text is only more of a record that passed its size limit
  bool last = false;              ///< the source ends here; such a chunk may be empty
  bool broken = false;            ///< it ends because it could not be read further
  bool from_start = true;         ///< if not, a shard began at a seam, and `before` counts only from there
};

/// Thrown by a cutter or a worker to give up one source. The other sources are still read.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Finds where one source may be cut so that the pieces read as the whole does.
class Cutter {
 public:
  struct Cut {
    std::size_t size = 0;   ///< 0 asks for more text
    bool overflow = false;  ///< see Chunk::overflow
  };

  virtual ~Cutter() = default;

  /// Chooses the next chunk from the front of `pending`. What is left comes again, with more text
  /// behind it. With `at_end` no more will come, and calls go on until nothing is left.
  virtual Cut cut(std::string_view pending, bool at_end) = 0;

  /// Says, before any cut, that the text starts at a seam of a source whose start was recognised.
  virtual void start_at_seam() {}
};

/// The starts of lines at which a source may be cut by someone who has seen only the bytes nearby.
struct Seams {
  std::size_t bytes_before = 0;
  std::size_t bytes_after = 0;
  /// Each seam hangs on one byte, and on no more than the stated context around it, within which it lies.
  /// Finds the first whose byte is in [begin, end). The text holds the context, as far as the source does.
  std::optional<std::size_t> (*find)(std::string_view text, std::size_t begin, std::size_t end) = nullptr;
};

}  // namespace pgnkit::batch
