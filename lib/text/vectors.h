// Chooses among the versions that Highway compiles of a function.
//
// Highway's own dispatch lives in libhwy, and Debian 12's libhwy times the clock for 3 ms whenever it is
// loaded. The compiler's view of the CPU gives the same answer for nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pgnkit::text {

/// Each kind includes those before it. Off x86, `baseline` is the CPU's own vector code.
enum class Vectors : std::uint8_t { baseline, ssse3, avx2, avx512 };

inline Vectors best_vectors() {
#ifdef __x86_64__
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma") && __builtin_cpu_supports("pclmul");
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
  if (avx2) return avx512 ? Vectors::avx512 : Vectors::avx2;
  if (__builtin_cpu_supports("ssse3")) return Vectors::ssse3;
#endif
  return Vectors::baseline;
}

/// Tests lower it, to run the other versions too.
inline Vectors vectors_in_use = best_vectors();

/// Each byte, a vector's worth of times. Where g++ 12 can see such a constant, it builds the vector anew at
/// each use, with three instructions.
[[gnu::visibility("hidden")]] extern const std::array<std::array<std::uint8_t, 64>, 256> copies_of_bytes;

/// A version that was not compiled is null.
template <typename Function>
Function best_version(const std::array<Function, 4>& versions) {
  auto index = static_cast<std::size_t>(vectors_in_use);
  while (versions[index] == nullptr) --index;
  return versions[index];
}

}  // namespace pgnkit::text

#define PGNKIT_BEST_VERSION(function)                                                         \
  ::pgnkit::text::best_version<decltype(&HWY_STATIC_DISPATCH(function))>(                     \
      {&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSSE3(function), HWY_CHOOSE_AVX2(function), \
       HWY_CHOOSE_AVX3(function)})
