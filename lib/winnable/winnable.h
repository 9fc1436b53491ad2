// Can this side still mate, by any series of legal moves (FIDE 5.1.2, 5.2.2, 6.9)?
//
// Both players help. The move counters and the game's history are ignored, so a mating line may run
// past the 75-move limit, while "no" holds under any count. See docs/winnability.md.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "chess/move.h"
#include "chess/position.h"

namespace pgnkit::winnable {

/// True only if `side` can never mate; false says nothing. Seeks no mate, and is cheap enough for the
/// last position of every game. A side that has mated can mate; one that is mated or in a stalemate cannot.
bool proves_unwinnable(const chess::Position& position, chess::Color side);

/// The same for both sides.
inline bool proves_dead(const chess::Position& position) {
  return proves_unwinnable(position, chess::white) && proves_unwinnable(position, chess::black);
}

enum class Answer : std::uint8_t { yes, no, undecided };

struct Verdict {
  Answer answer = Answer::undecided;
  /// For `yes`, legal moves that end in mate, seldom the fewest. Empty if the mate is on the board.
  std::vector<chess::Move> line;
  /// The positions that the search visited.
  std::uint32_t nodes = 0;
};

/// The most positions that one question may visit.
inline constexpr std::uint32_t default_budget = 1'000'000;

class Search;

/// The full analysis. Keep one for each thread: it reuses its memory, about 100 bytes for each position
/// visited. A verdict depends only on the position, the side and the budget.
class Analyzer {
 public:
  explicit Analyzer(std::uint32_t budget = default_budget);
  Analyzer(Analyzer&&) noexcept;
  Analyzer& operator=(Analyzer&&) noexcept;
  ~Analyzer();

  Verdict can_mate(const chess::Position& position, chess::Color side);

 private:
  std::unique_ptr<Search> search_;
};

}  // namespace pgnkit::winnable
