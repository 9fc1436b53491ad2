#include "pgn/scan.h"

#include <bit>

#include "pgn/boundary.h"
#include "text/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pgn/scan.cpp"
#include <hwy/foreach_target.h>  // compiles this file once more for each kind of CPU
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgnkit::pgn::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, 64>;
using Vector = hn::Vec<Bytes>;
using Mask = hn::Mask<Bytes>;

HWY_INLINE Vector load(const char* text) {
  return hn::LoadU(Bytes{}, reinterpret_cast<const std::uint8_t*>(text));
}
HWY_INLINE Mask is(Vector bytes, char wanted) { return hn::Eq(bytes, hn::Set(Bytes{}, wanted)); }

HWY_INLINE Mask within(Vector bytes, char first, char last) {
  const Vector above_first = hn::Sub(bytes, hn::Set(Bytes{}, first));
  return hn::Eq(hn::Min(above_first, hn::Set(Bytes{}, last - first)), above_first);
}

// Dots count as blanks, which parts "1.e4" and makes any number of them harmless.
HWY_INLINE Mask blanks(Vector bytes) {
  return hn::Or(hn::Or(is(bytes, ' '), is(bytes, '.')), hn::Or(is(bytes, '\n'), is(bytes, '\r')));
}
HWY_INLINE Mask opening_braces(Vector bytes) { return is(bytes, '{'); }
HWY_INLINE Mask closing_braces(Vector bytes) { return is(bytes, '}'); }
HWY_INLINE Mask braces(Vector bytes) { return hn::Or(opening_braces(bytes), closing_braces(bytes)); }

HWY_INLINE Mask name_stops(Vector bytes) {
  const Mask letters = within(hn::Or(bytes, hn::Set(Bytes{}, 0x20)), 'a', 'z');
  return hn::Not(hn::Or(hn::Or(letters, within(bytes, '0', '9')), is(bytes, '_')));
}
HWY_INLINE Mask value_stops(Vector bytes) {
  return hn::Or(hn::Or(is(bytes, '"'), is(bytes, '\\')), within(bytes, '\0', '\x1F'));
}

/// One bit a lane.
HWY_INLINE std::uint64_t bits(Mask mask) {
  std::uint64_t packed = 0;
  hn::StoreMaskBits(Bytes{}, mask, reinterpret_cast<std::uint8_t*>(&packed));
  return packed;
}

/// One bit for each of 64 bytes.
template <Mask (*classify)(Vector)>
HWY_INLINE std::uint64_t block_bits(const char* block) {
  std::uint64_t packed = 0;
  for (std::size_t at = 0; at < 64; at += hn::Lanes(Bytes{}))
    packed |= bits(classify(load(block + at))) << at;
  return packed;
}

/// The class includes NUL, so the padding ends the search.
template <Mask (*classify)(Vector)>
HWY_INLINE std::size_t find(const char* text, std::size_t at) {
  for (;; at += hn::Lanes(Bytes{})) {
    if (const std::uint64_t found = bits(classify(load(text + at))); found != 0)
      return at + std::countr_zero(found);
  }
}

std::size_t scan_tag_lines(const char* text, std::size_t at, std::uint32_t seen, Tag*& out) {
  Tag* tag = out;
  while (text[at] == '[' && text::is_letter(text[at + 1])) {
    // Only this mask lies on the way to the next line, so the checks of several lines can overlap.
    const std::uint64_t stops = block_bits<value_stops>(text + at);
    const std::uint64_t later_stops = stops & (stops - 1);
    const std::size_t name_end = find<name_stops>(text, at + 1);
    const std::size_t name_length = name_end - at - 1;
    if (text[name_end] != ' ' || text[name_end + 1] != '"' || name_length > longest_tag_name) break;
    const std::size_t value_end =
        later_stops != 0 ? at + std::countr_zero(later_stops) : find<value_stops>(text, name_end + 2);
    if (text[value_end] != '"' || text[value_end + 1] != ']' || !text::is_line_end(text[value_end + 2]))
      break;
    const bool crlf = text[value_end + 2] == '\r' && text[value_end + 3] == '\n';

    const TagName name = identify_tag({text + at + 1, name_length});
    if ((seen & bit(name)) != 0) break;
    seen |= bit(name);
    *tag++ = {static_cast<std::uint32_t>(at),
              static_cast<std::uint32_t>(value_end + 2),
              static_cast<std::uint32_t>(name_end + 2),
              static_cast<std::uint32_t>(value_end - name_end - 2),
              1,
              static_cast<std::uint8_t>(name_length),
              name,
              true};
    at = value_end + (crlf ? 4 : 3);
  }
  out = tag;
  return at;
}

/// Each bit becomes the parity of those up to it.
HWY_INLINE std::uint64_t running_parity(std::uint64_t marks) {
  for (int shift = 1; shift < 64; shift *= 2) marks ^= marks << shift;
  return marks;
}

// A step takes a block's first 56 bytes, so that the block shows where each short word in them ends.
constexpr std::size_t stride = 56;
constexpr std::uint64_t within_stride = (std::uint64_t{1} << stride) - 1;

template <Comments comments>
std::size_t scan_words(std::string_view text, std::size_t at, const WordCache::View words, Token*& out) {
  Token* token = out;
  const auto stop_at = [&](std::size_t offset) {
    out = token;
    return offset;
  };
  std::uint64_t in_word = 0;     // 1 if the block starts inside a word
  std::uint64_t in_comment = 0;  // all ones if it starts inside a comment
  std::size_t comment_start = 0;
  for (;; at += stride) {
    const char* const block = text.data() + at;
    const std::uint64_t opens = block_bits<opening_braces>(block);
    const std::uint64_t closes = block_bits<closing_braces>(block);
    std::uint64_t inside = in_comment;  // from each "{" up to its "}"
    std::uint64_t trusted = within_stride;
    if ((opens | closes | in_comment) != 0) {
      if (in_comment != 0 && (at >= text.size() || at - comment_start > anchor_lookahead / 2))
        return stop_at(comment_start);
      if ((opens | closes) == 0) continue;
      // Braces toggle only while they alternate. Nothing from the first one that does not can be trusted.
      inside ^= running_parity(opens | closes);
      const std::uint64_t misplaced = (opens & ~inside) | (closes & inside);
      trusted &= ~misplaced & (misplaced - 1);
    }
    const std::uint64_t gaps = block_bits<blanks>(block) | inside | opens | closes;
    const std::uint64_t comment_ends = comments == Comments::keep ? closes : 0;
    const auto last_opening = [&](std::uint64_t among) {
      return (opens & among) != 0 ? at + 63 - std::countl_zero(opens & among) : comment_start;
    };

    for (std::uint64_t events = ((~gaps & ~(~gaps << 1 | in_word)) | comment_ends) & trusted; events != 0;
         events &= events - 1) {
      const unsigned index = __builtin_ctzll(events);
      if (((comment_ends >> index) & 1) != 0) {
        const std::size_t start = last_opening((std::uint64_t{1} << index) - 1);
        *token++ = {Lexeme::of(Lexeme::comment, at + index + 1 - start), static_cast<std::uint32_t>(start)};
        continue;
      }
      const Lexeme* const word =
          words.find(WordCache::key(block + index, __builtin_ctzll((gaps >> index) | 0x100)));
      if (word == nullptr) [[unlikely]]
        return stop_at(at + index);
      *token++ = {*word, static_cast<std::uint32_t>(at + index)};
    }

    comment_start = last_opening(trusted);
    if (trusted != within_stride) [[unlikely]] {
      const std::size_t brace = at + std::countr_one(trusted);
      return stop_at(text[brace] == '{' ? comment_start : brace);
    }
    in_word = (~gaps >> (stride - 1)) & 1;
    in_comment = 0 - ((inside >> (stride - 1)) & 1);
  }
}

std::size_t scan_movetext(std::string_view text, std::size_t at, const WordCache& words, Comments comments,
                          Token*& out) {
  return comments == Comments::keep ? scan_words<Comments::keep>(text, at, words.view(), out)
                                    : scan_words<Comments::skip>(text, at, words.view(), out);
}

std::size_t find_brace(const char* text, std::size_t size) {
  std::size_t at = 0;
  for (; at + hn::Lanes(Bytes{}) <= size; at += hn::Lanes(Bytes{})) {
    if (const std::uint64_t found = bits(braces(load(text + at))); found != 0)
      return at + std::countr_zero(found);
  }
  while (at < size && text[at] != '{' && text[at] != '}') ++at;
  return at;
}

}  // namespace pgnkit::pgn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::pgn {

std::size_t scan_tag_lines(const char* text, std::size_t at, std::uint32_t seen, Tag*& out) {
  return PGNKIT_BEST_VERSION(scan_tag_lines)(text, at, seen, out);
}

std::size_t scan_movetext(std::string_view text, std::size_t at, const WordCache& words, Comments comments,
                          Token*& out) {
  return PGNKIT_BEST_VERSION(scan_movetext)(text, at, words, comments, out);
}

std::size_t find_brace(std::string_view text) {
  return PGNKIT_BEST_VERSION(find_brace)(text.data(), text.size());
}

}  // namespace pgnkit::pgn
#endif
