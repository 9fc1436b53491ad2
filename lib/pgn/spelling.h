// The words of movetext in all their spellings: moves, numbers, results and annotation signs.
#pragma once

#include <optional>
#include <string_view>

#include "pgn/piece_letters.h"
#include "pgn/token.h"

namespace pgnkit::pgn {

/// What `text` begins with, which is neither blank nor a comment nor a variation's parenthesis.
/// Whatever cannot be read is `unknown` up to the end of its word.
Lexeme read_word(std::string_view text, const PieceLetters& letters);

/// Whether a word reads the same whatever follows it, so that its meaning may be remembered.
bool stands_alone(const Lexeme& word, std::string_view spelling);

/// "(1-0)".
std::optional<Lexeme> read_result_in_parentheses(std::string_view text);

/// "1-0", "0-1", "1/2-1/2" or "*" at the front of `text`, and then a space.
std::optional<Lexeme> read_standard_result(std::string_view text);

/// A result in any spelling, as the value of a tag.
std::optional<GameResult> parse_any_result(std::string_view text);
/// The same, with the standard's spellings read in line.
inline std::optional<GameResult> parse_result(std::string_view text) {
  for (const auto result :
       {GameResult::white_wins, GameResult::black_wins, GameResult::draw, GameResult::unknown}) {
    if (text == name(result)) return result;
  }
  return parse_any_result(text);
}

/// Whether a Result tag records a forfeit, for which the standard has no result: "0-0", "+/-", "-:+".
bool is_forfeit(std::string_view result);

/// Whether a word could be a move in some language: it is short and names a square, or it castles.
bool resembles_move(std::string_view word);

/// The text up to the next blank, brace or parenthesis.
std::string_view first_word(std::string_view text);

}  // namespace pgnkit::pgn
