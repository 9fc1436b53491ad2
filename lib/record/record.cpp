#include "record/record.h"

#include <algorithm>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::record {

text::Place Record::place_of(std::uint32_t offset) {
  text::Place place = origin_.place;
  if (!origin_.translated) {
    if (offset < within_offset_) {
      at_game_.advance_to(game_->begin);
      within_ = at_game_;
    }
    within_offset_ = offset;
    place = within_.advance_to(offset);
  }
  if (!origin_.numbered) place.byte_offset = origin_.byte_offset + (origin_.translated ? 0 : offset);
  return place;
}

std::string_view Record::text_of(const pgn::Tag& tag) {
  const std::string_view raw = tag.raw_value(game_->source);
  if (tag.verbatim && (std::ranges::all_of(raw, text::is_ascii) || text::is_utf8(raw))) return raw;
  std::string scratch;
  return keep(text::to_utf8(game_->value(tag, scratch)));
}

}  // namespace pgnkit::record
