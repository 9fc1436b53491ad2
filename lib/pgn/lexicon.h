// What one thread knows about the words of movetext and the names of tags.
#pragma once

#include <memory>
#include <string_view>

#include "pgn/piece_letters.h"
#include "pgn/tag_openings.h"
#include "pgn/token.h"
#include "pgn/word_cache.h"

namespace pgnkit::pgn {

struct Lexicon {
  PieceLetters letters;
  WordCache cache;
  std::unique_ptr<TagOpenings> tag_openings = std::make_unique<TagOpenings>();

  /// Gives what `pgn::read_word` does, through the cache. The text is padded.
  Lexeme read_word(std::string_view text);
};

}  // namespace pgnkit::pgn
