#include "dedupe/names.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <tuple>
#include <utility>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::dedupe {
namespace {

/// A name of more words must recur word for word.
constexpr std::size_t most_words = 12;

constexpr auto titles = std::to_array<std::string_view>({"gm", "fm", "wgm", "wim", "wfm", "dr"});
constexpr auto nobody = std::to_array<std::string_view>({"nn", "unknown", "anonymous", "white", "black"});

/// The plain letters of U+00C0 to U+017F.
constexpr std::string_view plain_letters =
    "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
    "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
static_assert(plain_letters.size() == 0x180 - 0xC0);

enum class Signs : std::uint8_t { dropped, kept };

/// In lower case, without accents. Where signs are dropped, commas stay and all else that parts words is a
/// space.
std::string folded(std::string_view utf8, Signs signs) {
  std::string letters;
  for (std::size_t at = 0; at < utf8.size(); ++at) {
    const auto lead = static_cast<unsigned char>(utf8[at]);
    const bool two_bytes = lead >= 0xC2 && lead <= 0xDF && at + 1 < utf8.size();
    const unsigned code = two_bytes ? (lead & 0x1FU) << 6 | (utf8[at + 1] & 0x3FU) : 0;
    const bool combining_accent = code >= 0x300 && code < 0x370;
    if (signs == Signs::kept && code < 0xC0) {
      letters += text::lowered(utf8[at]);
    } else if (two_bytes && (code < 0x180 || combining_accent)) {
      if (!combining_accent) letters += code < 0xC0 ? ' ' : plain_letters[code - 0xC0];
      ++at;
    } else if (utf8.substr(at).starts_with("’")) {
      at += std::string_view("’").size() - 1;
    } else if (text::is_letter(utf8[at]) || !text::is_ascii(utf8[at]) || lead == ',') {
      letters += text::lowered(utf8[at]);
    } else if (lead != '\'' && lead != '_') {
      letters += ' ';
    }
  }
  return letters;
}

/// Evens out English, German and French transliteration: Yusupov, Jussupow and Youssoupov.
std::string sound_of(std::string_view word) {
  static constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"tsch", "c"}, {"tch", "c"}, {"sch", "s"}, {"ch", "c"}, {"sh", "s"}, {"kh", "c"}, {"ck", "k"},
      {"ph", "v"},   {"ae", "a"},  {"oe", "o"},  {"ue", "u"}, {"ou", "u"}, {"x", "ks"}, {"w", "v"},
      {"f", "v"},    {"j", "i"},   {"y", "i"},   {"z", "s"},  {"c", "k"},
  });
  std::string sound;
  while (!word.empty()) {
    const auto* const found = std::ranges::find_if(spellings, [&](const auto& entry) {
      return entry.first[0] == word[0] && word.starts_with(entry.first);
    });
    const auto [written, spoken] =
        found != spellings.end() ? *found : std::pair{word.substr(0, 1), word.substr(0, 1)};
    if (!text::is_ascii(word[0]) || !sound.ends_with(spoken)) sound += spoken;
    word.remove_prefix(written.size());
  }
  return sound;
}

bool one_edit_apart(std::string_view a, std::string_view b) {
  const std::size_t common = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto rest = [&](std::string_view word, std::string_view other) {
    return word.substr(common + (word.size() >= other.size() ? 1 : 0));
  };
  return a != b && rest(a, b) == rest(b, a);
}

/// A name's words with their digits and signs, since "bob" and "bob_" are two accounts.
struct Spelling {
  explicit Spelling(std::string_view utf8) {
    const std::string letters = folded(utf8, Signs::kept);
    const std::size_t comma = letters.find(',');
    const char* const gaps = letters.find_first_of(" ,") != std::string::npos ? " ,." : "";
    for (std::size_t at = 0; (at = letters.find_first_not_of(gaps, at)) != std::string::npos;) {
      if (comma != std::string::npos && at < comma) ++surnames;
      at += words.emplace_back(letters.substr(at, letters.find_first_of(gaps, at) - at)).size();
    }
  }

  std::vector<std::string> words;
  std::size_t surnames = 0;  ///< the words before a comma
};

bool is_initial(std::string_view word) {
  return text::count_characters(word) == 1 && (text::is_letter(word[0]) || !text::is_ascii(word[0]));
}

bool spelt_within(const Spelling& name, const Spelling& fuller) {
  std::bitset<most_words> placed;
  std::bitset<most_words> taken;
  bool by_initial = false;
  for (const bool whole : {true, false}) {
    for (std::size_t i = 0; i < name.words.size(); ++i) {
      for (std::size_t j = 0; j < fuller.words.size() && !placed[i]; ++j) {
        const std::string& ours = name.words[i];
        const std::string& theirs = fuller.words[j];
        const bool same_role =
            name.surnames == 0 || fuller.surnames == 0 || (i < name.surnames) == (j < fuller.surnames);
        const bool abbreviated = (is_initial(ours) && theirs.starts_with(ours)) ||
                                 (is_initial(theirs) && ours.starts_with(theirs));
        if (taken[j] || !same_role || !(whole ? ours == theirs : abbreviated)) continue;
        placed[i] = taken[j] = true;
        by_initial |= j == fuller.surnames && is_initial(ours);
      }
    }
  }
  // One initial stands for all given names: "Berg, A" for "Berg, Anna Maria".
  const std::size_t needed = fuller.surnames != 0 && by_initial ? fuller.surnames : fuller.words.size();
  for (std::size_t j = 0; j < needed; ++j) {
    if (!taken[j]) return false;
  }
  return placed.count() == name.words.size();
}

}  // namespace

bool spelt_alike(std::string_view a, std::string_view b) {
  const Spelling ours(a);
  const Spelling theirs(b);
  if (std::max(ours.words.size(), theirs.words.size()) > most_words) return ours.words == theirs.words;
  return spelt_within(ours, theirs) || spelt_within(theirs, ours);
}

std::vector<std::string> numbers_in(std::string_view text) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text::is_digit(text[at])) continue;
    if (at == 0 || !text::is_digit(text[at - 1])) numbers.emplace_back();
    if (numbers.back() == "0") numbers.back().clear();
    numbers.back() += text[at];
  }
  return numbers;
}

Name::Name(std::string_view utf8) : numbers_(numbers_in(utf8)) {
  const std::string letters = folded(utf8, Signs::dropped);
  const std::size_t comma = letters.find(',');
  has_comma_ = comma != std::string::npos;
  optional_number_ = numbers_.size() == 1 &&
                     ((has_comma_ && text::is_digit(utf8.back()) && text::is_letter(utf8[utf8.size() - 2])) ||
                      (numbers_[0].size() == 4 && utf8.ends_with(" (" + numbers_[0] + ")")));
  for (std::size_t at = 0; (at = letters.find_first_not_of(" ,", at)) != std::string::npos;) {
    const std::string_view word = std::string_view(letters).substr(at, letters.find_first_of(" ,", at) - at);
    const bool is_title = at == 0 && numbers_.empty() &&
                          letters.find_first_not_of(' ', word.size()) < comma &&
                          std::ranges::count(titles, word) != 0;
    if (!is_title) words_.push_back({std::string(word), sound_of(word), has_comma_ && at < comma});
    at += word.size();
  }
  if (numbers_.empty() && std::ranges::count(nobody, joined()) != 0) words_.clear();
}

std::string Name::joined() const {
  std::string letters;
  for (const Word& word : words_) letters += word.letters;
  return letters;
}

std::string Name::surname() const {
  std::string surname;
  for (const Word& word : words_) {
    if (has_comma_ ? word.before_comma : word.letters.size() > 1) surname = word.sound;
  }
  if (optional_number_) return surname;
  for (const std::string& number : numbers_) surname += number;
  return surname;
}

Match Name::match_words(const Word& a, const Word& b, bool has_comma) {
  const auto& [shorter, longer] = a.letters.size() <= b.letters.size() ? std::tie(a, b) : std::tie(b, a);
  const std::size_t length = text::count_characters(shorter.letters);
  if (length > 1 && a.sound == b.sound) return Match::same;
  // Only a given name is abbreviated. Where no comma tells which that is, Smith must not fit Smithson.
  const bool may_abbreviate = has_comma ? !a.before_comma && !b.before_comma : length <= 2;
  if (a.letters == b.letters || (may_abbreviate && (longer.letters.starts_with(shorter.letters) ||
                                                    longer.sound.starts_with(shorter.sound))))
    return Match::fits;
  return length >= 5 && one_edit_apart(a.sound, b.sound) ? Match::near : Match::differs;
}

// Each word needs a partner of its own, in any order. Whole words choose first.
Match Name::match_within(const Name& fuller) const {
  std::bitset<most_words> placed;
  std::bitset<most_words> taken;
  Match worst = Match::same;
  bool surname_found = false;
  for (const Match wanted : {Match::same, Match::fits, Match::near}) {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::size_t j = 0; j < fuller.words_.size() && !placed[i]; ++j) {
        const Word& other = fuller.words_[j];
        if (taken[j] || match_words(words_[i], other, has_comma_ || fuller.has_comma_) != wanted) continue;
        placed[i] = taken[j] = true;
        worst = wanted;
        // "Ding, Liren" is also filed as "Liren, Ding", but a given name alone is nobody.
        surname_found |=
            wanted != Match::fits && (!fuller.has_comma_ || other.before_comma || words_[i].before_comma);
      }
    }
  }
  if (placed.count() != words_.size() || !surname_found) return Match::differs;
  return words_.size() == fuller.words_.size() ? worst : std::min(worst, Match::fits);
}

Match match_players(const Name& a, const Name& b) {
  if (!a.known() || !b.known()) return Match::unknown;
  const bool omits_number =
      (a.optional_number_ && b.numbers_.empty()) || (b.optional_number_ && a.numbers_.empty());
  if (a.numbers_ != b.numbers_ && !omits_number) return Match::differs;
  if (a.joined() == b.joined()) return Match::same;
  if (std::max(a.words_.size(), b.words_.size()) > most_words) return Match::differs;
  return std::max(a.match_within(b), b.match_within(a));
}

Match match_events(const Name& a, const Name& b) {
  if (!a.known() || !b.known()) return Match::unknown;
  if (a.numbers_ == b.numbers_ && a.joined() == b.joined()) return Match::same;
  if (std::max({a.words_.size(), b.words_.size(), a.numbers_.size(), b.numbers_.size()}) > most_words)
    return Match::differs;

  const auto has_numbers_of = [](const Name& fuller, const Name& name) {
    return std::ranges::all_of(name.numbers_, [&](const std::string& number) {
      return std::ranges::count(fuller.numbers_, number) != 0;
    });
  };
  if (a.numbers_.size() == b.numbers_.size() && a.numbers_ != b.numbers_) return Match::differs;
  if (!has_numbers_of(a, b) && !has_numbers_of(b, a)) return Match::near;

  const auto has_words_of = [](const Name& fuller, const Name& name) {
    return std::ranges::all_of(name.words_, [&](const Name::Word& word) {
      return std::ranges::any_of(fuller.words_, [&](const Name::Word& other) {
        return word.letters.size() > 1 ? other.letters.starts_with(word.letters)
                                       : other.letters == word.letters;
      });
    });
  };
  return has_words_of(a, b) || has_words_of(b, a) ? Match::fits : Match::near;
}

}  // namespace pgnkit::dedupe
