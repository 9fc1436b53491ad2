// The positions that a search has met, each once, and the way that it came to each.
#pragma once

#include <cstdint>
#include <vector>

#include "chess/move.h"
#include "winnable/key.h"

namespace pgnkit::winnable {

struct Node {
  Key key;
  std::uint32_t parent;
  std::uint16_t plies;  ///< from the root, as far as 16 bits go
  bool narrowed;        ///< see `narrows_reach`
  bool expanded = false;
};

/// Nodes are numbered from 0, the root, in the order in which they were added.
class Tree {
 public:
  void clear();
  /// False, adding nothing, if the position is known already.
  bool add(const Node& node);

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  Node& operator[](std::uint32_t number) { return nodes_[number]; }
  const Node& operator[](std::uint32_t number) const { return nodes_[number]; }
  std::vector<chess::Move> line_to(std::uint32_t number) const;

 private:
  // Open addressing over node numbers keeps each key in memory once.
  struct Slot {
    std::uint32_t number_plus_one = 0;
    std::uint32_t hash = 0;
  };

  void grow();

  std::vector<Node> nodes_;
  std::vector<Slot> slots_;
};

}  // namespace pgnkit::winnable
