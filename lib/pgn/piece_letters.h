// The letters that a language gives the pieces (PGN standard, 17).
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pgnkit::pgn {

class PieceLetters {
 public:
  /// English.
  PieceLetters() = default;

  /// From a language ("de", "german"), or the letters for N B R Q K ("SLTDK", "К,С,Л,Ф,Кр"), which a
  /// pawn's letter may lead. Throws std::invalid_argument.
  explicit PieceLetters(std::string_view specification);

  struct Match {
    std::string_view english;  ///< empty for a pawn
    std::size_t length;
  };
  /// The piece whose letter `text` begins with. English letters that the language leaves free still hold.
  std::optional<Match> match(std::string_view text) const;

  bool is_english() const { return letters_[1].empty(); }

  /// The codes of the languages that have a piece with the letter that `text` begins with.
  static std::vector<std::string> languages_using(std::string_view text);

 private:
  std::array<std::string, 6> letters_;  // from pawn to king
};

}  // namespace pgnkit::pgn
