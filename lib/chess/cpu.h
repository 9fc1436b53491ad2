// Bitboard code gains much from the bit instructions of recent x86 CPUs, which a portable binary
// may not assume. A function marked PGNKIT_HOT is compiled twice, with all that it calls inlined,
// and the loader picks the version that the CPU can run.
#pragma once

#include <cstdint>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define PGNKIT_HOT __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define PGNKIT_HOT
#endif

namespace pgnkit::chess {

/// Makes the compiler read memory again from here on. It would otherwise keep more values than there are
/// registers, or join stores that are quicker apart.
inline void forget_loads() { asm volatile("" ::: "memory"); }

}  // namespace pgnkit::chess
