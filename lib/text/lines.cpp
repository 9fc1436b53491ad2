#include "text/lines.h"

#include <algorithm>
#include <cassert>

#include "text/ascii.h"
#include "text/encoding.h"
#include "text/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/lines.cpp"
#include <hwy/foreach_target.h>  // compiles this file once more for each kind of CPU
// After foreach_target.h.
#include "text/byte_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace pgnkit::text::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

std::uint64_t count_line_ends(const char* text, std::size_t size) {
  std::uint64_t count = 0;
  std::size_t at = 0;
  while (at + vector_bytes < size) {
    // Each lane counts in a byte.
    const std::size_t end = std::min(size - vector_bytes, at + 255 * vector_bytes);
    Vector counts = hn::Zero(Bytes{});
#pragma GCC unroll 4
    for (; at < end; at += vector_bytes) {
      const Mask bare_returns = hn::AndNot(is<'\n'>(load(text + at + 1)), is<'\r'>(load(text + at)));
      counts = hn::Sub(counts, hn::VecFromMask(Bytes{}, hn::Or(is<'\n'>(load(text + at)), bare_returns)));
    }
    const auto sums = hn::SumsOf8(counts);
    count += hn::GetLane(hn::SumOfLanes(hn::DFromV<decltype(sums)>{}, sums));
  }
  for (; at < size; ++at) {
    count +=
        static_cast<int>(text[at] == '\n' || (text[at] == '\r' && (at + 1 == size || text[at + 1] != '\n')));
  }
  return count;
}

}  // namespace pgnkit::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::text {

std::uint64_t count_line_ends(std::string_view text) {
  return PGNKIT_BEST_VERSION(count_line_ends)(text.data(), text.size());
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && !is_line_end(text[offset - 1])) --offset;
  return offset;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  while (offset < text.size() && !is_line_end(text[offset])) ++offset;
  return offset;
}

Place Locator::advance_to(std::size_t offset) {
  assert(offset >= offset_);
  const std::string_view passed = text_.substr(offset_, offset - offset_);
  const std::size_t last_line = line_start(passed, passed.size());
  if (last_line > 0) place_ = {place_.line + count_line_ends(passed), 1};
  place_.column += count_characters(passed.substr(last_line));
  offset_ = offset;
  return place_;
}

}  // namespace pgnkit::text
#endif
