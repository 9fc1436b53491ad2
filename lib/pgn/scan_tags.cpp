#include <cstring>

#include "pgn/boundary.h"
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

HWY_INLINE Mask name_stops(Vector bytes) {
  const Mask letters = is_within<'a', 'z'>(hn::Or(bytes, all<0x20>()));
  return hn::Not(hn::Or(hn::Or(letters, is_within<'0', '9'>(bytes)), is<'_'>(bytes)));
}
HWY_INLINE Mask value_stops(Vector bytes) {
  return hn::Or(hn::Or(is<'"'>(bytes), is<'\\'>(bytes)), is_within<'\0', '\x1F'>(bytes));
}

/// The class includes NUL, so the padding ends the search.
template <Mask (*classify)(Vector)>
HWY_INLINE std::size_t find(const char* text, std::size_t at) {
  for (;; at += vector_bytes) {
    if (const std::uint64_t found = bits(classify(load(text + at))); found != 0) [[likely]]
      return at + __builtin_ctzll(found);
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

std::size_t scan_tags(std::size_t at, Reach reach, Game& game, const Tag* first, Tag*& out) {
  const char* const text = game.source.data();
  Tag* tag = out;
  std::uint32_t seen = game.known_tags;
  auto count = static_cast<std::uint32_t>(tag - first);
  while (text[at] == '[' && text::is_letter(text[at + 1])) {
    // Only this mask lies on the way to the next line, so the checks of several lines can overlap.
    const std::uint64_t stops = block_bits<value_stops>(text + at);
    const std::uint64_t later_stops = stops & (stops - 1);
    const std::size_t name_end = find<name_stops>(text, at + 1);
    const std::size_t name_length = name_end - at - 1;
    if (!holds(text + name_end, " \"") || name_length > longest_tag_name) break;
    const std::size_t value_end =
        later_stops != 0 ? at + __builtin_ctzll(later_stops) : find<value_stops>(text, name_end + 2);
    if (!holds(text + value_end, "\"]")) break;

    const auto [name, proper] = identify_tag({text + at + 1, name_length});
    if ((seen & bit(name)) != 0) break;
    seen |= bit(name);
    game.tag_index[static_cast<std::size_t>(name)] = count++;
    *tag++ = {static_cast<std::uint32_t>(at),
              static_cast<std::uint32_t>(value_end + 2),
              static_cast<std::uint32_t>(name_end + 2),
              static_cast<std::uint32_t>(value_end - name_end - 2),
              1,
              static_cast<std::uint8_t>(name_length),
              name,
              true,
              proper};
    at = value_end + 2;
    if (holds(text + at, "\n[") && reach == Reach::lines) [[likely]] {
      ++at;
    } else {
      at = skip_to_next_tag(text, at, reach);
    }
  }
  game.known_tags = seen;
  out = tag;
  return at;
}

}  // namespace pgnkit::pgn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::pgn {

std::size_t scan_tags(std::size_t at, Reach reach, Game& game, const Tag* first, Tag*& out) {
  return PGNKIT_BEST_VERSION(scan_tags)(at, reach, game, first, out);
}

}  // namespace pgnkit::pgn
#endif
