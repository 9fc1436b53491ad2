#include "io/pzstd.h"

#include <zstd.h>

#include <algorithm>
#include <array>

namespace pgnkit::io {

std::optional<PzstdFrame> find_pzstd_frame(const InputFile& file, std::uint64_t byte_offset) {
  const std::span<const std::uint64_t> known = file.frame_offsets();
  if (const auto end = std::ranges::upper_bound(known, byte_offset + PzstdFrame::header_bytes);
      end != known.begin() && end != known.end() && end[-1] == byte_offset && *end <= *file.size()) {
    return PzstdFrame{byte_offset, *end - byte_offset - PzstdFrame::header_bytes};
  }

  // The skippable frame's magic number, the length of its content, and that content; all little-endian.
  constexpr std::string_view opening("\x50\x2A\x4D\x18\x04\0\0\0", 8);
  std::array<char, PzstdFrame::header_bytes> bytes{};
  const std::string_view header(bytes.data(), file.read_or_throw(byte_offset, bytes));
  if (header.size() < bytes.size() || !header.starts_with(opening)) return std::nullopt;

  PzstdFrame frame{byte_offset, 0};
  for (std::size_t i = header.size(); i-- > opening.size();) {
    frame.stored_bytes = frame.stored_bytes << 8U | static_cast<unsigned char>(header[i]);
  }
  if (frame.end_offset() > *file.size()) return std::nullopt;
  return frame;
}

std::vector<std::uint64_t> pzstd_frame_offsets(const InputFile& file) {
  std::vector<std::uint64_t> offsets{0};
  while (const auto frame = find_pzstd_frame(file, offsets.back())) offsets.push_back(frame->end_offset());
  if (offsets.size() == 1) offsets.clear();
  return offsets;
}

std::optional<std::size_t> decode_zstd_frame(std::string_view stored, std::span<char> out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), stored.data(), stored.size());
  if (ZSTD_isError(size)) return std::nullopt;
  return size;
}

}  // namespace pgnkit::io
