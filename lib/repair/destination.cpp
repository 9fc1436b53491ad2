#include "repair/destination.h"
#include "text/ascii.h"

namespace pgnkit::repair {

void JoinedText::begin_source(std::string_view /*name*/) {
  ++source_;
  at_joint_ = has_written_;
}

void JoinedText::begin_piece(splice::Piece piece) {
  piece.source = source_;
  if (const std::string seam = joiner_.before(piece); !seam.empty()) write_(seam);
}

void JoinedText::keep(std::string_view text) {
  if (text.empty()) return;
  // It means something only at the start of a file.
  if (std::exchange(at_joint_, false) && text.starts_with(text::byte_order_mark))
    text.remove_prefix(text::byte_order_mark.size());
  write_(text);
  has_written_ = true;
}

}  // namespace pgnkit::repair
