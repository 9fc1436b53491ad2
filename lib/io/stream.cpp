#include "io/stream.h"

#include <utility>

namespace pgnkit::io {

std::string_view Stream::peek(std::size_t at_least) {
  while (ready_.size() < at_least && !ended_) {
    std::string rest(ready_);
    ready_ = produce();
    if (ready_.empty()) ended_ = true;
    if (!rest.empty()) {
      joined_ = std::move(rest.append(ready_));
      ready_ = joined_;
    }
  }
  return ready_;
}

void Stream::skip(std::size_t size) {
  ready_.remove_prefix(size);
  position_ += size;
}

std::size_t Stream::read(std::span<char> out) {
  std::size_t filled = 0;
  while (filled < out.size() && !peek().empty()) {
    const std::size_t size = ready_.copy(out.data() + filled, out.size() - filled);
    skip(size);
    filled += size;
  }
  return filled;
}

void Stream::drain() {
  while (!peek().empty()) skip(ready_.size());
}

void Stream::end(std::string cause) {
  failure_ = std::move(cause);
  ended_ = true;
}

void Stream::restart_at(std::uint64_t position) {
  ready_ = {};
  position_ = position;
  failure_.clear();
  ended_ = false;
}

}  // namespace pgnkit::io
