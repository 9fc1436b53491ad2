#include "pgn/lexicon.h"

#include <array>

#include "pgn/spelling.h"
#include "pgn/typography.h"

namespace pgnkit::pgn {
namespace {

enum class Byte : std::uint8_t { in_word, ends_word, sign };

// No word that is cached changes its meaning when one of these follows it. 0xA0 is a no-break space.
constexpr std::array<Byte, 256> byte_kinds = [] {
  std::array<Byte, 256> kinds{};
  for (const unsigned char byte : std::string_view{" .\t\r\n{}),\xA0"}) kinds[byte] = Byte::ends_word;
  kinds['!'] = kinds['?'] = Byte::sign;
  return kinds;
}();

/// "Qb3?!" is two words.
std::size_t word_length(const char* word) {
  const auto kind_at = [word](std::size_t at) {
    const std::string_view next(word + at, 3);
    if (!text::is_ascii(word[at]) && (next.starts_with("\u00A0") || next == ellipsis)) return Byte::ends_word;
    return byte_kinds[static_cast<unsigned char>(word[at])];
  };
  std::size_t length = 0;
  while (length <= WordCache::longest_word && kind_at(length) == kind_at(0)) ++length;
  const bool leads_word = kind_at(0) == Byte::sign && kind_at(length) == Byte::in_word;
  return kind_at(0) != Byte::ends_word && !leads_word && length <= WordCache::longest_word ? length : 0;
}

}  // namespace

Lexeme Lexicon::read_word(std::string_view text) {
  const std::size_t length = word_length(&text.front());
  if (length == 0) return pgn::read_word(text, letters);
  const std::uint64_t key = WordCache::key(&text.front(), (std::uint64_t{1} << 8 * length) - 1);
  if (const Lexeme* const known = cache.view().find(key)) return *known;

  const Lexeme word = pgn::read_word(text, letters);
  if (word.length == length && stands_alone(word, text.substr(0, length))) cache.insert(key, word);
  return word;
}

}  // namespace pgnkit::pgn
