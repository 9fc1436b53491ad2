#include "pgn/scan.h"

#include <bit>

#include "pgn/boundary.h"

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
/// What may touch the end of a word.
HWY_INLINE Mask word_stops(Vector bytes) { return hn::Or(is(bytes, '{'), is(bytes, ')')); }
HWY_INLINE Mask braces(Vector bytes) { return hn::Or(is(bytes, '{'), is(bytes, '}')); }
HWY_INLINE Mask comment_stops(Vector bytes) { return hn::Or(braces(bytes), is(bytes, '\0')); }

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
    const std::size_t name_end = find<name_stops>(text, at + 1);
    const std::size_t name_length = name_end - at - 1;
    if (text[name_end] != ' ' || text[name_end + 1] != '"' || name_length > longest_tag_name) break;
    const std::size_t value_end = find<value_stops>(text, name_end + 2);
    const std::uint64_t ending = text::load_word(text + value_end) & 0xFFFFFFFF;
    const bool crlf = ending == 0x0A0D5D22;               // "] CR LF
    if (!crlf && (ending & 0xFFFFFF) != 0x0A5D22) break;  // "] LF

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

std::size_t scan_movetext(const char* text, std::size_t at, const WordCache& words, Comments comments,
                          Token*& out) {
  // Words are taken from a block's first 56 bytes, so that the block shows where each short one ends.
  constexpr std::size_t stride = 56;
  Token* token = out;
  std::uint64_t in_word = 0;
  for (;;) {
    const std::uint64_t stops = block_bits<word_stops>(text + at);
    const std::uint64_t gaps = block_bits<blanks>(text + at) | stops;
    std::uint64_t starts = ((~gaps & ~(~gaps << 1 | in_word)) | stops) & ((std::uint64_t{1} << stride) - 1);
    std::size_t next_block = at + stride;
    in_word = (~gaps >> (stride - 1)) & 1;

    for (; starts != 0; starts &= starts - 1) {
      const std::size_t start = at + std::countr_zero(starts);
      const std::size_t length = std::countr_zero((gaps >> std::countr_zero(starts)) | 0x100);
      if (length == 0 && text[start] == '{') {
        const std::size_t close = find<comment_stops>(text, start + 1);
        if (text[close] == '}' && close - start < anchor_lookahead) {
          *token = {Lexeme::of(Lexeme::comment, close + 1 - start), static_cast<std::uint32_t>(start)};
          token += static_cast<int>(comments == Comments::keep);
          next_block = close + 1;
          in_word = 0;
          break;
        }
      }
      const Lexeme* const word = length != 0 ? words.find(WordCache::key(text + start, length)) : nullptr;
      if (word == nullptr) [[unlikely]] {
        out = token;
        return start;
      }
      *token++ = {*word, static_cast<std::uint32_t>(start)};
    }
    at = next_block;
  }
}

std::size_t scanned_word_length(const char* word) {
  return std::countr_zero(block_bits<blanks>(word) | block_bits<word_stops>(word) | 0x100);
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

HWY_EXPORT(scan_tag_lines);
HWY_EXPORT(scan_movetext);
HWY_EXPORT(scanned_word_length);
HWY_EXPORT(find_brace);

std::size_t scan_tag_lines(const char* text, std::size_t at, std::uint32_t seen, Tag*& out) {
  return HWY_DYNAMIC_DISPATCH(scan_tag_lines)(text, at, seen, out);
}

std::size_t scan_movetext(const char* text, std::size_t at, const WordCache& words, Comments comments,
                          Token*& out) {
  return HWY_DYNAMIC_DISPATCH(scan_movetext)(text, at, words, comments, out);
}

std::size_t scanned_word_length(const char* word) { return HWY_DYNAMIC_DISPATCH(scanned_word_length)(word); }

std::size_t find_brace(std::string_view text) {
  return HWY_DYNAMIC_DISPATCH(find_brace)(text.data(), text.size());
}

}  // namespace pgnkit::pgn
#endif
