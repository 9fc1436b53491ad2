#include "record/record.h"

#include <algorithm>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::record {

std::string_view Record::text_of(const pgn::Tag& tag) {
  const std::string_view raw = tag.raw_value(game_->source);
  if (tag.verbatim && (std::ranges::all_of(raw, text::is_ascii) || text::is_utf8(raw))) return raw;
  std::string scratch;
  return keep(text::to_utf8(game_->value(tag, scratch)));
}

}  // namespace pgnkit::record
