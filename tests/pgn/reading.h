#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "pgn/reader.h"

namespace pgnkit::pgn::testing {

/// The games last until the next call. Readers are kept, as making one takes far longer than a short text.
inline std::span<const Game> games_in(const PaddedText& text, Detail detail, Scanning scanning) {
  static Lexicon lexicon;
  static std::map<std::pair<Detail, Scanning>, Reader> readers;
  return readers.try_emplace({detail, scanning}, detail, scanning).first->second.read(text.view(), lexicon);
}

/// Everything that the reader found, as text.
inline std::string reading_of(std::string_view text, Scanning scanning, std::size_t base = 0,
                              Detail detail = Detail::comments) {
  const PaddedText padded(text);

  std::string found;
  for (const Game& game : games_in(padded, detail, scanning)) {
    found += fmt::format("game {} {} {}:", base + game.begin, base + game.start, base + game.end);
    for (const Tag& tag : game.tags) {
      found += fmt::format(" [{} {} {}]", tag.name(game.source), static_cast<int>(tag.known),
                           tag.raw_value(game.source));
    }
    for (const Token& token : game.tokens) {
      found += fmt::format(" {}@{}={}", static_cast<int>(token.kind), base + token.offset, game.text(token));
      if (token.kind == Token::move) found += to_string(token.san);
    }
    found += '\n';
  }
  return found;
}

/// What a reading at any `Detail` must agree on: where the games stand, and their results.
inline std::string outline_of(std::string_view text, Detail detail) {
  const PaddedText padded(text);

  std::string found;
  for (const Game& game : games_in(padded, detail, Scanning::fast)) {
    found += fmt::format("{} {} {} {} {} {}\n", game.begin, game.start, game.end, game.tags.size(),
                         game.marker != nullptr ? game.marker->offset : game.tokens.size(),
                         game.tokens.empty() ? 0 : game.tokens.back().offset);
  }
  return found;
}

}  // namespace pgnkit::pgn::testing
