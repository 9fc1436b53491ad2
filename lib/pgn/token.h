// The parts of a game's text, other than its tags.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "chess/san.h"

namespace pgnkit::pgn {

enum class GameResult : std::uint8_t { unknown, white_wins, black_wins, draw };

constexpr std::string_view name(GameResult result) {
  switch (result) {
    case GameResult::white_wins: return "1-0";
    case GameResult::black_wins: return "0-1";
    case GameResult::draw: return "1/2-1/2";
    case GameResult::unknown: break;
  }
  return "*";
}

/// What a piece of text means, wherever it stands.
struct Lexeme {
  enum Kind : std::uint8_t {
    move,
    number,   ///< a move number, without its dots
    nag,      ///< "$14", or a sign that stands for one
    comment,  ///< with its braces or semicolon
    remark,   ///< worth keeping as a comment: "(=)", or a result inside a variation
    filler,   ///< adds nothing: "e.p.", a comma, a line that starts with %
    open,     ///< of a variation
    close,
    result,
    // Text that earns a finding.
    stray_text,        ///< a line of prose between games
    doubtful_comment,  ///< a "{" inside one, or a ";" that hides moves; it follows that comment
    unknown,
    unclosed_comment,
    stray_brace,
    stray_close,
    broken_tag,
    after_result,  ///< moves that go on behind the result
    too_deep,      ///< the variation that passes the limit; the game has no tokens after it
  };

  Kind kind : 6;
  bool canonical : 1;  ///< a move whose text is what `chess::write_san` makes of it
  bool routine : 1;    ///< a move that `chess::is_routine`
  std::uint32_t length : 24;
  union {
    chess::San san;
    std::uint32_t value;  ///< of a number or NAG
    GameResult game_result;
  };

  /// Whether this move's text is sure to be the standard's spelling of `wanted`.
  bool is_spelt(chess::San wanted) const {
    return canonical && std::bit_cast<std::uint32_t>(san) == std::bit_cast<std::uint32_t>(wanted);
  }

  static Lexeme of(Kind kind, std::size_t length, std::uint32_t value = 0) {
    Lexeme lexeme{kind, false, false, static_cast<std::uint32_t>(length & 0xFFFFFF), {}};
    lexeme.value = value;
    return lexeme;
  }
};

struct Token : Lexeme {
  std::uint32_t offset;  ///< in the text given to the reader

  std::uint32_t end() const { return offset + length; }
};
static_assert(sizeof(Token) == 12);

}  // namespace pgnkit::pgn
