// One line of play as it is written, to be tried out with other moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/position.h"
#include "pgn/game.h"
#include "replay/finding.h"

namespace pgnkit::repair {

/// The steps that the searches in one game may take in all, which keeps their time linear in its length.
class Budget {
 public:
  explicit Budget(const pgn::Game& game) : steps_(300'000 + 16 * game.tokens.size()) {}

  /// False from the first call that asks for more than is left.
  bool spend(std::size_t steps) {
    steps_ = steps < steps_ ? steps_ - steps : 0;
    return !is_spent();
  }
  bool is_spent() const { return steps_ == 0; }

 private:
  std::size_t steps_;
};

/// The main line or a variation, without the variations inside it.
struct Line {
  chess::Position start;
  /// What stands in the place of each move: a move, or a word that could not be read as one.
  std::vector<const pgn::Token*> words;
  std::vector<chess::Move> played;  ///< for the words before the first that fails
  chess::Position reached;
  bool is_main = false;
};

/// Whether a line stops at this finding because of how a move is written.
bool is_move_fault(const replay::Finding& finding);

/// The line that stops at such a finding. Nothing if the budget does not last.
std::optional<Line> line_with(const replay::Finding& fault, const pgn::Game& game,
                              const chess::Position& start, Budget& budget);

/// The one legal move that a word names.
std::optional<chess::Move> move_named(const chess::Position& position, const pgn::Token& word);

}  // namespace pgnkit::repair
