#include "batch/block.h"

#include <cstring>

namespace pgnkit::batch {

void Block::load(char* place) {
  if (decoded) std::memcpy(place, decoded.get(), size);
  if (file) {
    io::InputFile::Read got = file->read_at(file_offset, {place, size});
    size = got.size;
    if (!got.failure.empty()) {
      failure = std::move(got.failure);
      last = true;
    }
  }
  decoded.reset();
  file.reset();
}

}  // namespace pgnkit::batch
