#include "io/spool.h"

namespace pgnkit::io {

void Spool::append(std::string_view bytes) {
  constexpr std::size_t most_in_memory = std::size_t{4} << 20;
  if (latest_.size() + bytes.size() > most_in_memory) {
    store(latest_);
    latest_.clear();
  }
  if (bytes.size() > most_in_memory) {
    store(bytes);
  } else {
    latest_ += bytes;
  }
}

void Spool::store(std::string_view bytes) {
  if (!file_) file_.emplace(directory_);
  file_->append(bytes);
  stored_ += bytes.size();
}

std::string_view Spool::read(std::uint64_t offset, std::size_t length) {
  if (offset >= stored_) return std::string_view(latest_).substr(offset - stored_, length);
  if (fetched_.size() < length) fetched_.resize(length);
  file_->read(offset, {fetched_.data(), length});
  return {fetched_.data(), length};
}

}  // namespace pgnkit::io
