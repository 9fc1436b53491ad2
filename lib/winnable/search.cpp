// The full analysis: a best-first search through every position that can follow. It drops only those
// that it has met before or that are proved unwinnable, so if it runs out of positions there is no mate.
#include <algorithm>
#include <optional>

#include "chess/ending.h"
#include "chess/movegen.h"
#include "winnable/blockade.h"
#include "winnable/frontier.h"
#include "winnable/tree.h"
#include "winnable/winnable.h"

namespace pgnkit::winnable {

using namespace chess;

class Search {
 public:
  explicit Search(std::uint32_t budget) : budget_(budget) {}

  Verdict run(const Position& root, Color winner) {
    tree_.clear();
    frontier_.clear();
    tree_.add({Key{root}, 0, 0, true});
    for (std::optional<std::uint32_t> next = 0; next; next = frontier_.pop(tree_)) {
      if (std::optional<Verdict> verdict = expand(*next, winner)) return *std::move(verdict);
    }
    return {Answer::no, {}, tree_.size()};
  }

 private:
  // Adds what follows from a node. Gives a verdict if that ends the search.
  std::optional<Verdict> expand(std::uint32_t number, Color winner) {
    tree_[number].expanded = true;
    const Position position = tree_[number].key.position();
    if (tree_[number].narrowed && is_shut_out(position, winner)) return std::nullopt;

    const auto plies = static_cast<std::uint16_t>(std::min(tree_[number].plies + 1, 0xFFFF));
    for (const Move move : legal_moves(position)) {
      const Position next = position.after(move);
      if (move.is_zeroing() && lacks_mating_material(next.board(), winner)) continue;
      if (tree_.size() >= budget_) return Verdict{Answer::undecided, {}, tree_.size()};
      if (!tree_.add({Key{next}, number, plies, narrows_reach(position, move)})) continue;

      const std::uint32_t added = tree_.size() - 1;
      if (position.turn() == winner && is_checkmate(next))
        return Verdict{Answer::yes, tree_.line_to(added), tree_.size()};
      frontier_.push(added, next, move, plies, winner);
    }
    return std::nullopt;
  }

  std::uint32_t budget_;
  Tree tree_;
  Frontier frontier_;
};

Analyzer::Analyzer(std::uint32_t budget) : search_(std::make_unique<Search>(budget)) {}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

Verdict Analyzer::can_mate(const Position& position, Color side) {
  if (proves_unwinnable(position, side)) return {Answer::no, {}, 0};
  if (is_checkmate(position)) return {Answer::yes, {}, 0};
  return search_->run(position, side);
}

}  // namespace pgnkit::winnable
