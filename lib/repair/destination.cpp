#include "repair/destination.h"

#include <algorithm>

#include "text/lines.h"

namespace pgnkit::repair {

void JoinedText::keep(std::string_view text) {
  if (text.empty()) return;
  if (std::exchange(at_joint_, false)) {
    const std::string_view line_end = tail_.ends_with("\r\n") ? "\r\n" : tail_.ends_with('\r') ? "\r" : "\n";
    const std::string_view closing = std::string_view(tail_).substr(tail_.find_last_not_of("\r\n") + 1);
    for (auto ends = text::count_line_ends(closing); ends < 2; ++ends) write_(line_end);
    // It means something only at the start of a file.
    constexpr std::string_view byte_order_mark = "\uFEFF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    tail_ = std::string(line_end).append(line_end);
  }
  write_(text);
  constexpr std::size_t tail_bytes = 4;
  tail_ += text.substr(text.size() - std::min(text.size(), tail_bytes));
  tail_.erase(0, tail_.size() - std::min(tail_.size(), tail_bytes));
}

}  // namespace pgnkit::repair
