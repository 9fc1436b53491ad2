#include "repair/ambiguity.h"

#include "chess/resolve.h"

namespace pgnkit::repair {
namespace {

/// A reading of an ambiguous move that is still to be tried.
struct Branch {
  chess::Position position;
  chess::Move move;
  std::size_t index;
  std::size_t choices_before;
};

}  // namespace

std::vector<Choice> only_way_through(const Line& line, Budget& budget) {
  std::vector<Branch> branches;
  std::vector<Choice> choices;
  const auto fork = [&](const chess::Position& position, std::size_t index) {
    if (line.words[index]->kind != pgn::Token::move) return;
    for (const chess::Move move : chess::moves_fitting(position, line.words[index]->san))
      branches.push_back({position, move, index, choices.size()});
  };

  std::vector<Choice> way;
  fork(line.reached, line.played.size());
  while (!branches.empty()) {
    Branch branch = branches.back();
    branches.pop_back();
    choices.resize(branch.choices_before);
    choices.push_back({line.words[branch.index], chess::play_as_san(branch.position, branch.move)});
    std::size_t index = branch.index + 1;
    for (; index < line.words.size(); ++index) {
      const auto move = move_named(branch.position, *line.words[index]);
      if (!move) break;
      branch.position.play(*move);
    }
    if (!budget.spend(index - branch.index)) return {};
    if (index < line.words.size()) {
      fork(branch.position, index);
    } else if (way.empty()) {
      way = choices;
    } else {
      return {};
    }
  }
  return way;
}

}  // namespace pgnkit::repair
