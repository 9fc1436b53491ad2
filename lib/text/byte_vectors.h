// Classes of bytes, a vector at a time, as masks and as bits.
//
// Highway includes this file once for each kind of CPU, so its guard toggles.
#if defined(PGNKIT_TEXT_BYTE_VECTORS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGNKIT_TEXT_BYTE_VECTORS_H
#undef PGNKIT_TEXT_BYTE_VECTORS_H
#else
#define PGNKIT_TEXT_BYTE_VECTORS_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "text/vectors.h"

/// Whether this kind of CPU has vectors of 32 bytes or more.
#define PGNKIT_WIDE_VECTORS (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3)

HWY_BEFORE_NAMESPACE();
namespace pgnkit::text::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, 64>;
using Vector = hn::Vec<Bytes>;
using Mask = hn::Mask<Bytes>;

inline constexpr std::size_t vector_bytes = hn::MaxLanes(Bytes{});

HWY_INLINE Vector load(const char* text) {
  return hn::LoadU(Bytes{}, reinterpret_cast<const std::uint8_t*>(text));
}

template <int byte>
HWY_INLINE Vector all() {
  return hn::Load(Bytes{}, copies_of_bytes[static_cast<std::uint8_t>(byte)].data());
}

template <char wanted>
HWY_INLINE Mask is(Vector bytes) {
  return hn::Eq(bytes, all<wanted>());
}

template <char first, char last>
HWY_INLINE Mask is_within(Vector bytes) {
  const Vector above_first = first == 0 ? bytes : hn::Sub(bytes, all<first>());
  return hn::Eq(hn::Min(above_first, all<last - first>()), above_first);
}

/// One look-up by the low four bits, in which the characters must differ.
template <char... wanted>
HWY_INLINE Mask is_one_of(Vector bytes) {
  if constexpr (vector_bytes < 16) {
    Mask any = hn::FirstN(Bytes{}, 0);
    ((any = hn::Or(any, is<wanted>(bytes))), ...);
    return any;
  }
  static_assert(__builtin_popcount(((1U << (wanted & 15)) | ...)) == sizeof...(wanted));
  alignas(16) static constexpr auto table = [] {
    std::array<std::uint8_t, 16> by_low_bits{};
    for (std::size_t low = 0; low < 16; ++low) by_low_bits[low] = static_cast<std::uint8_t>(low + 1);
    ((by_low_bits[wanted & 15] = wanted), ...);
    return by_low_bits;
  }();
  const Vector low_bits = hn::And(bytes, all<15>());
  return hn::Eq(hn::TableLookupBytes(hn::LoadDup128(Bytes{}, table.data()), low_bits), bytes);
}

/// One bit a lane.
HWY_INLINE std::uint64_t bits(Mask mask) {
  std::uint64_t packed = 0;
  hn::StoreMaskBits(Bytes{}, mask, reinterpret_cast<std::uint8_t*>(&packed));
  return packed;
}

/// One bit for each of 64 bytes.
template <Mask (*classify)(Vector)>
HWY_INLINE std::uint64_t block_bits(const char* block) {
  std::uint64_t packed = 0;
  for (std::size_t at = 0; at < 64; at += vector_bytes) packed |= bits(classify(load(block + at))) << at;
  return packed;
}

}  // namespace pgnkit::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
