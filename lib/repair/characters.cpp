#include <algorithm>

#include "chess/cpu.h"
#include "pgn/typography.h"
#include "repair/repairs.h"
#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::repair {
namespace {

using pgn::Token;

bool is_prose(const pgn::Game& game, const Token& token) {
  return token.kind == Token::comment || token.kind == Token::stray_text ||
         (token.kind == Token::filler && game.text(token).starts_with('%'));
}

// Western text has few accented letters in a row, unlike Cyrillic or Chinese. Nor may a byte be
// undefined, or part of some UTF-8 that was damaged: recoding those would destroy them.
bool can_be_windows_1252(std::string_view bytes) {
  constexpr int longest_run = 3;
  int run = 0;
  for (; !bytes.empty(); bytes.remove_prefix(1)) {
    const text::Character character = text::first_character(bytes);
    run = text::is_ascii(bytes.front()) ? 0 : run + 1;
    if (run > longest_run || character.length > 1 || character.utf8 == "\uFFFD") return false;
  }
  return true;
}

/// Turns each run of blanks that other readers would trip over into a space, or nothing.
void repair_gap(Draft& draft, std::size_t at, std::size_t end) {
  const std::string_view source = draft.game().source.substr(0, end);
  while (at < end) {
    const std::size_t begin = at;
    while (at < end && !text::is_space(source[at]) && pgn::blank_length(source.substr(at)) != 0)
      at += pgn::blank_length(source.substr(at));
    if (at == begin) {
      ++at;
    } else {
      draft.remove(Kind::encoding, begin, at);
    }
  }
}

// Beyond ASCII, DOS's end-of-file mark, or the start of one of HTML's blanks.
// Minima become vector code, which comparisons here do not.
PGNKIT_HOT bool holds_odd_byte(std::string_view bytes) {
  using Byte = unsigned char;
  Byte all = 0;
  Byte nearest = 1;
  for (const char character : bytes) {
    const auto distance = [character](char wanted) { return static_cast<Byte>(character ^ wanted); };
    all |= static_cast<Byte>(character);
    nearest = std::min(nearest, std::min(distance('\x1A'), std::min(distance('<'), distance('&'))));
  }
  return !text::is_ascii(static_cast<char>(all)) || nearest == 0;
}

}  // namespace

bool has_odd_characters(const pgn::Game& game) { return holds_odd_byte(game.text()); }

bool is_windows_1252(const pgn::Game& game) {
  if (text::is_utf8(game.text())) return false;
  const auto fits = [](std::string_view bytes) { return text::is_utf8(bytes) || can_be_windows_1252(bytes); };
  return std::ranges::all_of(game.tags,
                             [&](const pgn::Tag& tag) { return fits(tag.raw_value(game.source)); }) &&
         std::ranges::all_of(game.tokens, [&](const Token& token) {
           return !is_prose(game, token) || fits(game.text(token));
         });
}

void repair_characters(Draft& draft, bool recode, bool opens_source) {
  const pgn::Game& game = draft.game();
  // Some programs take a file for UTF-8 only by this mark.
  std::size_t at =
      game.begin +
      (opens_source && game.text().starts_with(text::byte_order_mark) ? text::byte_order_mark.size() : 0);
  const auto pass = [&](std::size_t begin, std::size_t end) {
    while (at < begin && (text::is_space(game.source[at]) || game.source[at] == '.')) ++at;
    if (at < begin) repair_gap(draft, at, begin);
    at = std::max(at, end);
  };
  auto tag = game.tags.begin();
  const auto pass_tags_before = [&](std::size_t offset) {
    for (; tag != game.tags.end() && tag->offset < offset; ++tag) pass(tag->offset, tag->end);
  };
  for (const Token& token : game.tokens) {
    pass_tags_before(token.offset);
    pass(token.offset, token.end());
    if (recode && is_prose(game, token))
      draft.replace(Kind::encoding, token.offset, token.end(), text::to_utf8(game.text(token)));
  }
  pass_tags_before(game.end);
  pass(game.end, game.end);
}

}  // namespace pgnkit::repair
