#include "pgn/piece_letters.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::pgn {
namespace {

struct Language {
  std::string_view code;
  std::string_view name;
  std::string_view letters;
};

constexpr std::array languages = std::to_array<Language>({
    {"de", "german", "SLTDK"},
    {"es", "spanish", "CATDR"},
    {"fr", "french", "CFTDR"},
    {"it", "italian", "CATDR"},
    {"pt", "portuguese", "CBTDR"},
    {"nl", "dutch", "PLTDK"},
    {"pl", "polish", "SGWHK"},
    {"cs", "czech", "JSVDK"},
    {"da", "danish", "SLTDK"},
    {"no", "norwegian", "SLTDK"},
    {"sv", "swedish", "SLTDK"},
    {"ru", "russian", "К,С,Л,Ф,Кр"},
    {"en", "english", "NBRQK"},
});

constexpr std::array<std::string_view, 6> english_letters{"", "N", "B", "R", "Q", "K"};

std::vector<std::string> split_letters(std::string_view list) {
  const bool separated = list.find(',') != std::string_view::npos;
  std::vector<std::string> letters;
  while (!list.empty()) {
    const std::size_t length =
        separated ? std::min(list.find(','), list.size()) : text::first_character(list).length;
    letters.emplace_back(list.substr(0, length));
    list.remove_prefix(std::min(list.size(), length + (separated ? 1 : 0)));
  }
  return letters;
}

}  // namespace

PieceLetters::PieceLetters(std::string_view specification) {
  const auto* const language = std::ranges::find_if(languages, [&](const Language& known) {
    return text::equals_in_any_case(specification, known.code) ||
           text::equals_in_any_case(specification, known.name);
  });
  const std::vector<std::string> letters =
      split_letters(language != languages.end() ? language->letters : specification);
  const bool all_capitals = std::ranges::all_of(letters, [](const std::string& letter) {
    return !letter.empty() && (text::is_upper(letter.front()) || !text::is_ascii(letter.front()));
  });
  if (letters.size() < 5 || letters.size() > 6 || !all_capitals ||
      std::set(letters.begin(), letters.end()).size() != letters.size()) {
    std::string codes;
    for (const Language& known : languages) codes += fmt::format("{} ", known.code);
    throw std::invalid_argument(
        fmt::format("'{}' is neither a language ({}) nor five different capitals for knight, bishop, rook, "
                    "queen and king",
                    specification, text::trimmed(codes)));
  }
  std::ranges::copy_backward(letters, letters_.end());
}

std::optional<PieceLetters::Match> PieceLetters::match(std::string_view text) const {
  std::optional<Match> longest;
  for (std::size_t role = 0; role < letters_.size(); ++role) {
    const std::string& letter = letters_[role];
    if (letter.size() > (longest ? longest->length : 0) && text.starts_with(letter)) {
      longest = {english_letters[role], letter.size()};
    }
  }
  return longest;
}

std::vector<std::string> PieceLetters::languages_using(std::string_view text) {
  std::vector<std::string> codes;
  for (const Language& language : languages) {
    const auto leads = [&](const std::string& letter) { return text.starts_with(letter); };
    if (language.code != "en" && std::ranges::any_of(split_letters(language.letters), leads))
      codes.emplace_back(language.code);
  }
  return codes;
}

}  // namespace pgnkit::pgn
