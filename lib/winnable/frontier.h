// Which position to try next. No answer rests on the order, since every position gets its turn.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/position.h"
#include "winnable/tree.h"

namespace pgnkit::winnable {

/// A search led by `distance_to_mate` alone drowns in near misses. So several queues take turns, each
/// with its own idea of which positions are alike, and in each a position waits longer the more like it
/// have come before.
class Frontier {
 public:
  void clear();
  /// `position` came about by `move`, after so many plies.
  void push(std::uint32_t number, const chess::Position& position, chess::Move move, int plies,
            chess::Color winner);
  /// A node of `tree` that is not yet expanded, if any is left.
  std::optional<std::uint32_t> pop(const Tree& tree);

 private:
  // Lowest cost first, and among equals the newest.
  class Queue {
   public:
    void clear();
    void push(std::size_t cost, std::uint32_t number);
    std::optional<std::uint32_t> pop();

   private:
    static constexpr std::size_t costs = 512;
    std::array<std::uint32_t, costs> newest_{};  // by cost; 0 for none, as the root never waits
    std::vector<std::uint32_t> older_;           // by number, the next of the same cost
    std::size_t lowest_ = 0;
  };

  int staleness(std::uint64_t likeness);

  std::array<Queue, 4> queues_;
  std::size_t turn_ = 0;
  std::vector<std::uint16_t> sightings_ = std::vector<std::uint16_t>(1 << 18);  // by hash
  std::vector<std::uint32_t> sighted_;                                          // which of them are not 0
};

}  // namespace pgnkit::winnable
