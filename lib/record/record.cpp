#include "record/record.h"

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::record {

namespace {

/// Looks at whole words, so it may also fail on what follows the text.
bool is_padded_ascii(std::string_view text) {
  std::uint64_t bytes = 0;
  for (std::size_t at = 0; at < text.size(); at += 8) bytes |= text::load_word(&text[at]);
  return (bytes & 0x8080808080808080) == 0;
}

}  // namespace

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
  if (tag.verbatim && (is_padded_ascii(raw) || text::is_utf8(raw))) return raw;
  std::string scratch;
  return keep(text::to_utf8(game_->value(tag, scratch)));
}

}  // namespace pgnkit::record
