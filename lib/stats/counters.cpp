#include "stats/counters.h"

#include "stats/text_files.h"

namespace pgnkit::stats {

std::string Shape::label(std::size_t index) const {
  switch (labels) {
    case words: return std::string(split_at(word_list, ' ')[index]);
    case steps: return std::to_string(index * step);
    case squares: return chess::name(static_cast<chess::Square>(index));
    case none: break;
  }
  return {};
}

}  // namespace pgnkit::stats
