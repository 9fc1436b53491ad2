// Guesses at what an illegal, ambiguous or unreadable move was meant to be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "chess/san.h"
#include "repair/line.h"

namespace pgnkit::repair {

inline constexpr std::size_t most_suggestions = 5;
/// How many plies before the fault its cause is sought.
inline constexpr std::size_t plies_looked_back = 120;

/// One change after which the line can be played to its end.
struct Suggestion {
  enum Action : std::uint8_t {
    replace,
    insert,  ///< a lost move, before `word`
    remove,
    board_signal,  ///< remove the last moves, which are an electronic board's sign for the result
  };

  Action action;
  const pgn::Token* word;
  const pgn::Token* last_word;  ///< another one only for a signal of two moves
  chess::San san;               ///< to put in
  std::uint32_t plies_since_move_one;
  int cost;  ///< see typo.h
};

std::string_view name(Suggestion::Action action);

/// The likeliest first. If the budget does not last, the unlikelier ones go untried.
std::vector<Suggestion> suggest(const pgn::Game& game, const Line& line, Budget& budget);

/// The words that it replaces or removes, as they are written; empty for an insertion.
std::string written_words(const pgn::Game& game, const Suggestion& suggestion);

/// "12. Nf3 instead of Nf4". It may hold control characters.
std::string describe(const pgn::Game& game, const Suggestion& suggestion);

}  // namespace pgnkit::repair
