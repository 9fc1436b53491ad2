#include <bit>

#include "chess/cpu.h"
#include "pgn/boundary.h"
#include "pgn/scan.h"
#include "pgn/spelling.h"
#include "text/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pgn/scan_movetext.cpp"
#include <hwy/foreach_target.h>  // compiles this file once more for each kind of CPU
// After foreach_target.h.
#include "text/byte_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace pgnkit::pgn::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

using namespace text::HWY_NAMESPACE;

// Dots count as blanks, which parts "1.e4" and makes any number of them harmless.
HWY_INLINE Mask blanks(Vector bytes) { return is_one_of<' ', '.', '\n', '\r', '\t'>(bytes); }
/// They end a word, and start something else. Both classes are among the endings that `Lexicon` knows.
HWY_INLINE Mask punctuation(Vector bytes) { return is_one_of<'{', '}', ')', '!', '?'>(bytes); }

struct Block {
  std::uint64_t opens, closes, brackets, marks;
  std::uint64_t gaps;  ///< blanks and punctuation
};

/// Also writes the gaps as bytes.
HWY_INLINE Block classify(const char* text, std::uint8_t* gap_bytes) {
  Block block{};
  for (std::size_t at = 0; at < 64; at += vector_bytes) {
    const Vector bytes = load(text + at);
    const Mask gaps = hn::Or(blanks(bytes), punctuation(bytes));
    block.opens |= bits(is<'{'>(bytes)) << at;
    block.closes |= bits(is<'}'>(bytes)) << at;
    block.brackets |= bits(is<'['>(bytes)) << at;
    block.marks |= bits(punctuation(bytes)) << at;
    block.gaps |= bits(gaps) << at;
    hn::StoreU(hn::VecFromMask(Bytes{}, gaps), Bytes{}, gap_bytes + at);
  }
  return block;
}

/// Each bit becomes the parity of those up to it: a carry-less multiplication by all ones.
HWY_INLINE std::uint64_t running_parity(std::uint64_t marks) {
#if PGNKIT_WIDE_VECTORS
  const hn::Full128<std::uint64_t> pair;
  return hn::GetLane(hn::CLMulLower(hn::Set(pair, marks), hn::Set(pair, ~std::uint64_t{0})));
#else
  for (int shift = 1; shift < 64; shift *= 2) marks ^= marks << shift;
  return marks;
#endif
}

/// The comments in a block of 64 bytes.
struct Braces {
  std::uint64_t inside = 0;  ///< from each "{" up to its "}"
  /// Braces toggle only while they alternate. Nothing from the first one that does not can be trusted.
  std::uint64_t misplaced = 0;

  bool ends_inside() const { return (inside >> 63) != 0; }
  Braces next(std::uint64_t opens, std::uint64_t closes) const {
    const std::uint64_t now = (0 - (inside >> 63)) ^ running_parity(opens | closes);
    return {now, (opens & ~now) | (closes & now)};
  }
};

/// Appends the places of the bits, and may write beyond them.
HWY_INLINE std::uint32_t* list_bits(std::uint64_t set, std::size_t base, std::uint32_t* out) {
  std::uint32_t* const end = out + std::popcount(set);
  const auto list = [&](int count) HWY_ATTR {
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i, set &= set - 1) {
      *out++ = static_cast<std::uint32_t>(base + std::countr_zero(set));
      chess::forget_loads();  // or the compiler joins the stores, at twice the cost
    }
  };
  // Games with a clock on every move have up to six words in a block, and bare ones up to twenty.
  list(6);
  if (set != 0) list(6);
  if (set != 0) list(8);
  while (set != 0) list(4);
  return end;
}

/// The first of two passes, which spare the branch on how many words a block holds. It goes on up to a tag, a
/// misplaced brace or the end of the index.
template <Detail detail>
void index_words(std::string_view text, std::size_t at, WordIndex& index) {
  // In proportion to how far the last index took the reader, so that little is indexed in vain.
  const std::size_t wanted = std::min(WordIndex::most_bytes, 8 * (at - index.base) + 1);
  index.base = at;
  const char* const base = text.data() + index.base;
  const std::size_t limit = std::min(wanted, text.size() - at);
  std::uint32_t* start = index.starts.data();
  std::uint64_t in_word = 0;  // 1 if the block starts inside a word
  Braces braces;
  bool in_comment = false;
  std::size_t size = 0;
  for (bool goes_on = true; goes_on;) {
    const auto [opens, closes, brackets, marks, gaps] = classify(base + size, &index.ends_word[size]);
    braces = braces.next(opens, closes);
    index.in_comment[size / 64] = braces.inside;
    const std::uint64_t words = ~(gaps | braces.inside);
    std::uint64_t events = (words & ~(words << 1 | in_word)) | (marks & ~braces.inside & ~closes);
    if constexpr (detail == Detail::comments) events |= opens | closes;

    if (braces.misplaced != 0) [[unlikely]] {
      start = list_bits(events & ~braces.misplaced & (braces.misplaced - 1), size, start);
      size += std::countr_zero(braces.misplaced);
      in_word = 0;
      in_comment = base[size] == '{';
      break;
    }
    start = list_bits(events, size, start);
    size += 64;
    in_word = words >> 63;
    in_comment = braces.ends_inside();
    goes_on = size < limit && (brackets & ~braces.inside) == 0;
  }

  // A word or comment that is cut off belongs to the next stretch.
  if (in_word != 0 || (in_comment && detail == Detail::comments)) {
    size = *--start;
  } else if (in_comment) {
    while (base[--size] != '{') {
    }
  }
  index.reached = index.next = 0;
  index.stop = size;
  index.count = start - index.starts.data();
}

/// Goes on at `at` with the index as it is, unless that does not cover it or sees a comment there.
inline bool resume(WordIndex& index, std::size_t offset) {
  const std::size_t at = offset - index.base;
  if (at <= index.reached || at >= index.stop ||
      ((index.in_comment[(at - 1) / 64] >> ((at - 1) % 64)) & 1) != 0)
    return false;
  while (index.next < index.count && index.starts[index.next] < at) ++index.next;
  // The reader has taken the front of a word, such as the parenthesis of "(6.".
  if (index.ends_word[at] == 0 && index.ends_word[at - 1] == 0)
    index.starts[--index.next] = static_cast<std::uint32_t>(at);
  return true;
}

/// Takes a parenthesis that surely closes a variation, or opens one with a move number, which
/// `read_result_in_parentheses` never takes for a result.
inline bool take_parenthesis(const char* text, std::size_t at, std::size_t& depth, Token*& token) {
  const bool closes = text[at] == ')' && depth > 0;
  const bool opens = text[at] == '(' && text::is_digit(text[at + 1]) &&
                     (text::is_digit(text[at + 2]) || text[at + 2] == '.') && depth < max_variation_depth;
  if (!opens && !closes) return false;
  depth = opens ? depth + 1 : depth - 1;
  *token++ = {Lexeme::of(opens ? Lexeme::open : Lexeme::close, 1), static_cast<std::uint32_t>(at)};
  return true;
}

/// Returns whether all the words were known.
template <Detail detail>
bool read_words(std::string_view source, const WordCache::View words, WordIndex& index, std::size_t& depth,
                Token*& out) {
  const char* const text = source.data();
  const std::size_t base = index.base;
  std::uint32_t* start = &index.starts[index.next];
  const std::uint32_t* const end = index.starts.data() + index.count;
  Token* token = out;
  while (start != end) {
    const std::size_t at = base + *start;
    if (detail == Detail::comments && text[at] == '{') {
      *token++ = {Lexeme::of(Lexeme::comment, start[1] + 1 - start[0]), static_cast<std::uint32_t>(at)};
      start += 2;
      continue;
    }
    const std::uint64_t ends = text::load_word(reinterpret_cast<const char*>(&index.ends_word[*start]));
    const Lexeme* const word = words.find(WordCache::key(text + at, ~ends & (ends - 1)));
    if (word != nullptr) [[likely]] {
      *token++ = {*word, static_cast<std::uint32_t>(at)};
      ++start;
    } else if (!take_parenthesis(text, at, depth, token)) {
      break;
    } else if (text[at] == '(') {
      ++*start;  // the number is the rest of this word
    } else {
      ++start;
    }
  }
  out = token;
  index.next = start - index.starts.data();
  index.reached = start != end ? *start : index.stop;
  return start == end;
}

template <Detail detail>
std::size_t scan_words(std::string_view text, std::size_t at, const WordCache::View words, WordIndex& index,
                       std::size_t& depth, Token*& out) {
  for (bool indexed = resume(index, at);; indexed = false) {
    if (!indexed) index_words<detail>(text, at, index);
    const bool known = read_words<detail>(text, words, index, depth, out);
    at = index.base + index.reached;
    if (!known || index.stop == 0) return at;
  }
}

std::size_t scan_movetext(std::string_view text, std::size_t at, const WordCache& words, Detail detail,
                          WordIndex& index, std::size_t& depth, Token*& out) {
  return detail == Detail::comments ? scan_words<Detail::comments>(text, at, words.view(), index, depth, out)
                                    : scan_words<Detail::moves>(text, at, words.view(), index, depth, out);
}

/// The bytes that could help to end a game, or to start the next: all that standard moves, numbers and
/// comments do not need, a line that is blank or indented, and one that starts with the number 1.
HWY_INLINE Mask turning_points(const char* text) {
  const Vector before = load(text - 1);
  const Vector here = load(text);
  const Vector after = load(text + 1);
  const Mask usual = hn::Or(hn::Or(is_one_of<' ', '!', 'B', '#', '$', 'x', '\n', 'K', '}', '.', '?'>(here),
                                   is_within<'0', '9'>(here)),
                            hn::Or(is_one_of<'Q', 'R', '+', '=', 'N', 'O'>(here), is_within<'a', 'h'>(here)));
  const Mask in_castling = hn::And(is<'-'>(here), hn::And(is<'O'>(before), is<'O'>(after)));
  const Mask in_crlf = hn::And(is<'\r'>(here), is<'\n'>(after));
  const Mask lone_one = hn::AndNot(is_within<'0', '9'>(after), is<'1'>(here));
  const Mask odd_line = hn::And(is<'\n'>(before), hn::Or(is_within<'\0', ' '>(here), lone_one));
  return hn::Or(odd_line, hn::Not(hn::Or(usual, hn::Or(in_castling, in_crlf))));
}

std::size_t skim_movetext(std::string_view text, std::size_t start) {
  // A comment that closes this near holds no anchor.
  const std::size_t limit = std::min(text.size(), start + anchor_lookahead / 2);
  std::size_t outside = 0;
  Braces braces;
  for (std::size_t at = start; at < limit; at += 64) {
    const char* const block = text.data() + at;
    braces = braces.next(block_bits<is<'{'>>(block), block_bits<is<'}'>>(block));
    std::uint64_t stops = 0;
    for (std::size_t part = 0; part < 64; part += vector_bytes)
      stops |= bits(turning_points(block + part)) << part;
    stops = (stops & ~braces.inside) | braces.misplaced;
    outside += std::popcount(~braces.inside);
    if (stops == 0) continue;

    std::size_t word = at + std::countr_zero(stops);
    if (text[word - 1] == '0' || text[word - 1] == '1') --word;
    // An unreadable token and its gap take two bytes, so the game cannot have had too many.
    const bool sure = (stops & -stops & braces.misplaced) == 0 && outside < 2 * most_faults && word > start &&
                      text::is_space(text[word - 1]) && read_standard_result(text.substr(word));
    return sure ? word : start;
  }
  return start;
}

std::size_t find_brace(const char* text, std::size_t size) {
  std::size_t at = 0;
  for (; at + vector_bytes <= size; at += vector_bytes) {
    if (const std::uint64_t found = bits(is_one_of<'{', '}'>(load(text + at))); found != 0)
      return at + std::countr_zero(found);
  }
  while (at < size && text[at] != '{' && text[at] != '}') ++at;
  return at;
}

}  // namespace pgnkit::pgn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::pgn {

std::size_t skim_movetext(std::string_view text, std::size_t at) {
  return PGNKIT_BEST_VERSION(skim_movetext)(text, at);
}

std::size_t scan_movetext(std::string_view text, std::size_t at, const WordCache& words, Detail detail,
                          WordIndex& index, std::size_t& depth, Token*& out) {
  return PGNKIT_BEST_VERSION(scan_movetext)(text, at, words, detail, index, depth, out);
}

std::size_t find_brace(std::string_view text) {
  return PGNKIT_BEST_VERSION(find_brace)(text.data(), text.size());
}

}  // namespace pgnkit::pgn
#endif
