#include <algorithm>
#include <bit>
#include <cstring>

#include "chess/cpu.h"
#include "pgn/scan.h"
#include "text/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pgn/scan_tags.cpp"
#include <hwy/foreach_target.h>  // compiles this file once more for each kind of CPU
// After foreach_target.h.
#include "text/byte_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace pgnkit::pgn::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

using namespace text::HWY_NAMESPACE;

HWY_INLINE Mask value_stops(Vector bytes) {
  return hn::Or(hn::Or(is<'"'>(bytes), is<'\\'>(bytes)), is_within<'\0', '\x1F'>(bytes));
}

/// The padding ends the search.
HWY_INLINE std::size_t find_value_stop(const char* text, std::size_t at) {
  for (;; at += vector_bytes) {
    if (const std::uint64_t found = bits(value_stops(load(text + at))); found != 0)
      return at + std::countr_zero(found);
  }
}

HWY_INLINE bool holds(const char* text, std::string_view expected) {
  return std::memcmp(text, expected.data(), expected.size()) == 0;
}

/// Passes over spaces, and at most one line end.
HWY_INLINE std::size_t skip_to_next_tag(const char* text, std::size_t at, Reach reach) {
  while (text::is_among<' ', '\t'>(text[at])) ++at;
  if (reach == Reach::line) return at;
  at += holds(text + at, "\r\n") ? 2 : static_cast<int>(text::is_line_end(text[at]));
  while (text::is_among<' ', '\t'>(text[at])) ++at;
  return at;
}

/// Whether two lines agree in these of their first bytes.
HWY_INLINE bool agree(const char* a, const char* b, std::uint64_t bytes) {
  for (std::size_t at = 0; at < TagOpenings::longest; at += vector_bytes)
    bytes &= ~(bits(hn::Eq(load(a + at), load(b + at))) << at);
  return bytes == 0;
}

/// False unless a bracket, a plain name, a space and a quote make up the line's first `length` bytes.
[[gnu::noinline]] bool learn(const char* line, std::size_t length, TagOpenings::Entry& entry) {
  if (length < std::string_view("[A \"").size() || length > TagOpenings::longest ||
      !holds(line + length - 2, " \""))
    return false;
  const std::string_view name(line + 1, length - 3);
  const auto is_plain = [](char c) { return text::is_alphanumeric(c) || c == '_'; };
  if (!text::is_letter(name.front()) || !std::ranges::all_of(name, is_plain)) return false;
  const auto [known, proper] = identify_tag(name);
  std::memcpy(entry.line.data(), line, TagOpenings::longest);
  entry.tag = {0, 0, 0, 0, 1, static_cast<std::uint8_t>(name.size()), known, true, proper};
  entry.name_bit = bit(known);
  return true;
}

std::size_t scan_tags(std::size_t at, Reach reach, TagOpenings& openings, Game& game, const Tag* first,
                      Tag*& out) {
  const char* const text = game.source.data();
  Tag* tag = out;
  std::uint32_t seen = game.known_tags;
  auto count = static_cast<std::uint32_t>(tag - first);
  while (text[at] == '[') {
    // Only this mask lies on the way to the next line, so the checks of several lines can overlap.
    const std::uint64_t stops = block_bits<value_stops>(text + at);
    const std::uint64_t later_stops = stops & (stops - 1);
    const std::size_t length = std::countr_zero(stops) + 1;
    TagOpenings::Entry& opening = openings.entry_for(text + at, length);
    const bool known =
        length <= TagOpenings::longest && agree(text + at, opening.line.data(), stops ^ (stops - 1));
    if (!known && !learn(text + at, length, opening)) [[unlikely]]
      break;
    const std::size_t value_end =
        later_stops != 0 ? at + std::countr_zero(later_stops) : find_value_stop(text, at + length);
    if (!holds(text + value_end, "\"]") || (seen & opening.name_bit) != 0) [[unlikely]]
      break;

    seen |= opening.name_bit;
    game.tag_index[static_cast<std::size_t>(opening.tag.known)] = count++;
    *tag = opening.tag;
    chess::forget_loads();  // or the compiler assembles a vector of these four
    tag->offset = static_cast<std::uint32_t>(at);
    tag->value_offset = static_cast<std::uint32_t>(at + length);
    chess::forget_loads();
    tag->value_length = static_cast<std::uint32_t>(value_end - at - length);
    tag->end = static_cast<std::uint32_t>(at = value_end + 2);
    ++tag;
    at = holds(text + at, "\n[") && reach == Reach::lines ? at + 1 : skip_to_next_tag(text, at, reach);
  }
  game.known_tags = seen;
  out = tag;
  return at;
}

}  // namespace pgnkit::pgn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::pgn {

std::size_t scan_tags(std::size_t at, Reach reach, TagOpenings& openings, Game& game, const Tag* first,
                      Tag*& out) {
  return PGNKIT_BEST_VERSION(scan_tags)(at, reach, openings, game, first, out);
}

}  // namespace pgnkit::pgn
#endif
