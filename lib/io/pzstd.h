// The frames of a file from pzstd, which can be found without decoding and decoded in any order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/input_file.h"

namespace pgnkit::io {

/// pzstd puts a skippable frame before each zstd frame, holding that frame's stored size.
struct PzstdFrame {
  static constexpr std::size_t header_bytes = 12;

  std::uint64_t header_offset = 0;
  std::size_t stored_bytes = 0;

  [[nodiscard]] std::uint64_t data_offset() const { return header_offset + header_bytes; }
  [[nodiscard]] std::uint64_t end_offset() const { return data_offset() + stored_bytes; }
};

/// The frame whose header is at `byte_offset`, if there is one and the file holds all of it. Throws a
/// ReadFailure.
[[nodiscard]] std::optional<PzstdFrame> find_pzstd_frame(const InputFile& file, std::uint64_t byte_offset);

/// Where each whole frame starts, and where the last one ends; empty for any other file. Throws a
/// ReadFailure. Whoever hands out the shards of a remote dump can do this once for all (see RemoteFile).
[[nodiscard]] std::vector<std::uint64_t> pzstd_frame_offsets(const InputFile& file);

/// Decodes whole frames in one call. Nothing if they are damaged or do not fit in `out`.
[[nodiscard]] std::optional<std::size_t> decode_zstd_frame(std::string_view stored, std::span<char> out);

}  // namespace pgnkit::io
