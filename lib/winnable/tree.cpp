#include "winnable/tree.h"

#include <algorithm>
#include <utility>

#include "chess/movegen.h"

namespace pgnkit::winnable {

using namespace chess;

// The table starts small, so that an easy question after a hard one stays cheap.
void Tree::clear() {
  nodes_.clear();
  slots_.assign(2048, {});
}

bool Tree::add(const Node& node) {
  if (2 * nodes_.size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(node.key.hash());
  const std::size_t mask = slots_.size() - 1;
  std::size_t index = hash & mask;
  for (; slots_[index].number_plus_one != 0; index = (index + 1) & mask) {
    if (slots_[index].hash == hash && nodes_[slots_[index].number_plus_one - 1].key == node.key) return false;
  }
  nodes_.push_back(node);
  slots_[index] = {size(), hash};
  return true;
}

void Tree::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.number_plus_one == 0) continue;
    std::size_t index = slot.hash & mask;
    while (slots_[index].number_plus_one != 0) index = (index + 1) & mask;
    slots_[index] = slot;
  }
}

std::vector<Move> Tree::line_to(std::uint32_t number) const {
  std::vector<Move> line;
  for (; number != 0; number = nodes_[number].parent) {
    const Node& node = nodes_[number];
    const Position before = nodes_[node.parent].key.position();
    const MoveList moves = legal_moves(before);
    line.push_back(*std::ranges::find(moves, node.key, [&](Move move) { return Key{before.after(move)}; }));
  }
  std::ranges::reverse(line);
  return line;
}

}  // namespace pgnkit::winnable
