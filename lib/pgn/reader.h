// Splits PGN text into games, tags and tokens. It refuses nothing: what it cannot read becomes a token
// that says so, and the next game is read as if that had not happened.
//
//   Lexicon lexicon;
//   Reader reader;
//   for (const Game& game : reader.read(padded_text, lexicon)) ...
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.h"
#include "pgn/lexicon.h"
#include "pgn/scan.h"

namespace pgnkit::pgn {

/// A text with the padding that the reader needs.
class PaddedText {
 public:
  explicit PaddedText(std::string_view text) : bytes_(std::string(text).append(padding, '\0')) {}
  std::string_view view() const { return {bytes_.data(), bytes_.size() - padding}; }

 private:
  std::string bytes_;
};

/// Whether to use the vector code. The result is the same, which the tests verify.
enum class Scanning : std::uint8_t { fast, plain };

class Reader {
 public:
  explicit Reader(Detail detail = Detail::comments, Scanning scanning = Scanning::fast)
      : detail_(detail), scanning_(scanning) {}

  /// `text` is under 4 GiB and followed by `padding` NUL bytes. The games last until the next call.
  std::span<const Game> read(std::string_view text, Lexicon& lexicon);

  /// Whether the last text held prose but no game for it to go with.
  bool found_only_prose() const { return only_prose_; }

 private:
  class Pass;

  Detail detail_;
  Scanning scanning_;
  // Sized for the worst text and left uninitialised, so that only the pages in use take memory.
  std::unique_ptr<Token[]> tokens_;
  std::unique_ptr<Tag[]> tags_;
  std::size_t room_for_bytes_ = 0;
  std::vector<Game> games_;
  bool only_prose_ = false;
};

}  // namespace pgnkit::pgn
