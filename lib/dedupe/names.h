// Whether two spellings can name the same player or the same event.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pgnkit::dedupe {

/// How well two values of a tag agree, from worst to best.
enum class Match : std::uint8_t {
  differs,
  unknown,  ///< one of them says nothing
  near,     ///< a slip of the pen apart
  fits,     ///< one says less than the other, or says it differently
  same,
};

/// The runs of digits in a text, without leading zeros.
std::vector<std::string> numbers_in(std::string_view text);

/// Whether two names that fit differ only in word order, case, accents and initials.
bool spelt_alike(std::string_view a, std::string_view b);

/// A name without its case, accents, punctuation and manner of transliteration.
class Name {
 public:
  explicit Name(std::string_view utf8);

  /// False for "?", "NN" and their like.
  bool known() const { return !words_.empty() || !numbers_.empty(); }
  /// A guess, which is the same for most spellings of a player's name.
  std::string surname() const;

  friend Match match_players(const Name& a, const Name& b);
  /// `near` stands for other words, since sources name events freely; only other numbers differ.
  friend Match match_events(const Name& a, const Name& b);

 private:
  struct Word {
    std::string letters;
    std::string sound;
    bool before_comma = false;
  };

  static Match match_words(const Word& a, const Word& b, bool has_comma);
  Match match_within(const Name& fuller) const;
  std::string joined() const;

  std::vector<Word> words_;
  std::vector<std::string> numbers_;
  bool has_comma_ = false;
  /// Others leave the number out: a namesake's, as in "Fedoseev,Vl3", or a rating, as in "Kasparov (2795)".
  bool optional_number_ = false;
};

}  // namespace pgnkit::dedupe
