#include "batch/large_buffer.h"

#include <sys/mman.h>

#include <new>

namespace pgnkit::batch {

LargeBuffer::LargeBuffer()
    : pages_(::mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (pages_ == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // Faulting in small pages takes about as long as decoding into them. The start keeps them, as a small
  // file would not repay the clearing of a huge one.
  constexpr std::size_t start_bytes = std::size_t{256} * 1024;
  ::madvise(bytes().data() + start_bytes, capacity - start_bytes, MADV_HUGEPAGE);
#endif
}

LargeBuffer::~LargeBuffer() { ::munmap(pages_, capacity); }

}  // namespace pgnkit::batch
