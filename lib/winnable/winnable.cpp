#include "winnable/winnable.h"

#include <algorithm>

#include "chess/ending.h"
#include "chess/movegen.h"

namespace pgnkit::winnable {

using namespace chess;

class Search {
 public:
  // Depth first, to a fixed depth.
  Answer run(const Position& position, Color side, int plies, std::uint32_t budget, Verdict& verdict) {
    if (proves_unwinnable(position, side)) return Answer::no;
    if (is_checkmate(position)) return Answer::yes;
    if (plies == 0) return Answer::undecided;
    Answer answer = Answer::no;
    for (const Move move : legal_moves(position)) {
      if (verdict.nodes == budget) return Answer::undecided;
      ++verdict.nodes;
      verdict.line.push_back(move);
      const Answer next = run(position.after(move), side, plies - 1, budget, verdict);
      if (next == Answer::yes) return next;
      if (next == Answer::undecided) answer = next;
      verdict.line.pop_back();
    }
    return answer;
  }
};

bool proves_unwinnable(const Position& position, Color side) {
  if (lacks_mating_material(position.board(), side)) return true;
  const Ending ending = ending_of(position);
  return ending == Ending::stalemate || (ending == Ending::checkmate && position.turn() == side);
}

Analyzer::Analyzer(std::uint32_t budget) : budget_(budget), search_(std::make_unique<Search>()) {}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

Verdict Analyzer::can_mate(const Position& position, Color side) {
  Verdict verdict;
  for (int plies = 1; verdict.answer == Answer::undecided && verdict.nodes < budget_; ++plies) {
    verdict.answer = search_->run(position, side, plies, budget_, verdict);
  }
  return verdict;
}

}  // namespace pgnkit::winnable
