#include "pgn/typography.h"

#include <algorithm>
#include <array>
#include <utility>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::pgn {
namespace {

struct Range {
  char32_t first;
  char32_t last;
  std::string_view plain;
};

constexpr std::array stand_ins = std::to_array<Range>({
    {0x0085, 0x0085, " "},                         // next line
    {0x00A0, 0x00A0, " "},                         // no-break space
    {U'«', U'«', "\""},    {0x00AD, 0x00AD, "-"},  // soft hyphen
    {U'»', U'»', "\""},    {U'½', U'½', "1/2"},   {U'×', U'×', "x"},
    {0x041E, 0x041E, "O"},  // Cyrillic O, in castling
    {0x0430, 0x0430, "a"},  // Cyrillic letters that look like files and the sign of capture
    {0x0435, 0x0435, "e"}, {0x0441, 0x0441, "c"}, {0x0445, 0x0445, "x"},
    {0x2000, 0x200F, " "},  // spaces of every width, and marks of direction
    {0x2010, 0x2015, "-"}, {U'‘', U'‛', "'"},     {U'“', U'‟', "\""},
    {U'†', U'†', "+"},     {U'‡', U'‡', "#"},     {U'…', U'…', "..."},
    {0x2028, 0x202F, " "},  // separators, marks of direction and the narrow no-break space
    {U'‼', U'‼', "!!"},    {U'⁄', U'⁄', "/"},     {U'⁇', U'⁇', "??"},
    {U'⁈', U'⁈', "?!"},    {U'⁉', U'⁉', "!?"},    {0x205F, 0x2060, " "},
    {U'−', U'−', "-"},     {U'✕', U'✕', "x"},     {0x3000, 0x3000, " "},
    {0xFE0E, 0xFE0F, ""},   // chooses between a figurine's text and emoji forms
    {0xFEFF, 0xFEFF, " "},  // byte order mark
});
static_assert(std::ranges::is_sorted(stand_ins, {}, &Range::last));

constexpr std::array<std::string_view, 6> figurine_letters{"K", "Q", "R", "B", "N", ""};
constexpr auto html_spellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"<br>", " "},
                                                                  {"<br/>", " "},
                                                                  {"<br />", " "},
                                                                  {"&nbsp;", " "},
                                                                  {"&quot;", "\""},
                                                                  {"&frac12;", "1/2"},
                                                                  {"&ndash;", "-"},
                                                                  {"&hellip;", "..."}});
constexpr auto commonest = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\u00A0", " "}, {"“", "\""}, {"”", "\""}, {ellipsis, "..."}});
constexpr char dos_end_of_file = '\x1A';

char32_t code_point(std::string_view utf8) {
  char32_t code = static_cast<unsigned char>(utf8.front()) & (0x7F >> utf8.size());
  for (const char byte : utf8.substr(1)) code = code << 6 | (byte & 0x3F);
  return code;
}

}  // namespace

Folded fold(std::string_view text) {
  const char first = text.front();
  if (text::is_space(first) || first == dos_end_of_file) return {" ", 1};
  if (first == '<' || first == '&') {
    for (const auto& [spelling, plain] : html_spellings) {
      if (text::starts_in_any_case(text, spelling)) return {plain, spelling.size()};
    }
  }
  if (text::is_ascii(first)) return {text.substr(0, 1), 1};

  // Decoding costs more than all the rest, and these are what fills a file that went through an editor.
  for (const auto& [spelling, plain] : commonest) {
    if (text.starts_with(spelling)) return {plain, spelling.size()};
  }
  const text::Character character = text::first_character(text);
  const char32_t code = code_point(character.utf8);
  if (code >= U'♔' && code <= U'♟') return {figurine_letters[(code - U'♔') % 6], character.length, true};
  const auto* const range = std::ranges::lower_bound(stand_ins, code, {}, &Range::last);
  return {range != stand_ins.end() && code >= range->first ? range->plain : character.utf8, character.length};
}

std::size_t blank_length(std::string_view text) {
  if (text.empty() || !may_start_blank(text.front())) return 0;
  if (text::is_space(text.front())) return 1;
  const Folded folded = fold(text);
  return folded.plain == " " ? folded.length : 0;
}

std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (const std::size_t length = blank_length(text.substr(at))) at += length;
  return at;
}

std::size_t skip_blanks_in_line(std::string_view text, std::size_t at) {
  for (std::size_t length = 0;
       (length = blank_length(text.substr(at))) != 0 && !text::is_line_end(text[at]);) {
    at += length;
  }
  return at;
}

}  // namespace pgnkit::pgn
