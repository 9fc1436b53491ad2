#include "winnable/frontier.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "winnable/guide.h"

namespace pgnkit::winnable {

using namespace chess;

void Frontier::Queue::clear() {
  newest_.fill(0);
  older_.clear();
  lowest_ = costs;
}

void Frontier::Queue::push(std::size_t cost, std::uint32_t number) {
  cost = std::min(cost, costs - 1);
  if (older_.size() <= number) older_.resize(number + 256);
  older_[number] = newest_[cost];
  newest_[cost] = number;
  lowest_ = std::min(lowest_, cost);
}

std::optional<std::uint32_t> Frontier::Queue::pop() {
  while (lowest_ < costs && newest_[lowest_] == 0) ++lowest_;
  if (lowest_ == costs) return std::nullopt;
  const std::uint32_t number = newest_[lowest_];
  newest_[lowest_] = older_[number];
  return number;
}

void Frontier::clear() {
  for (Queue& queue : queues_) queue.clear();
  turn_ = 0;
  for (const std::uint32_t index : sighted_) sightings_[index] = 0;
  sighted_.clear();
}

// Counts one more sighting, and gives the logarithm of the count.
int Frontier::staleness(std::uint64_t likeness) {
  const auto index = static_cast<std::uint32_t>(likeness & (sightings_.size() - 1));
  std::uint16_t& count = sightings_[index];
  if (count == 0) sighted_.push_back(index);
  if (count < std::numeric_limits<std::uint16_t>::max()) ++count;
  return static_cast<int>(std::bit_width(count)) - 1;
}

void Frontier::push(std::uint32_t number, const Position& position, Move move, int plies, Color winner) {
  const Board& board = position.board();
  const int distance = distance_to_mate(position, winner);
  const Square target = board.pieces(~winner, king).first();
  const std::uint64_t structure =
      mix(mix(board.pieces(white).count(), board.pieces(pawn).bits()), board.pieces(black).count());
  const std::uint64_t arrival = mix(move.to, 64 * (2 * move.role + position.turn()));

  // The first queue favours short lines. The others favour a new move against the king where it stands,
  // new places for the kings, and a new move since the last capture or pawn move.
  queues_[0].push(distance + plies / 2 + staleness(structure), number);
  queues_[1].push(distance + 8 * staleness(mix(arrival, 64 * distance + target)), number);
  queues_[2].push(distance + 8 * staleness(mix(mix(structure, target), board.pieces(king).bits())), number);
  queues_[3].push(distance + 16 * staleness(mix(structure, arrival)), number);
}

// Every node waits in every queue, so when one is empty nothing is left.
std::optional<std::uint32_t> Frontier::pop(const Tree& tree) {
  Queue& queue = queues_[turn_++ % queues_.size()];
  std::optional<std::uint32_t> number = queue.pop();
  while (number && tree[*number].expanded) number = queue.pop();
  return number;
}

}  // namespace pgnkit::winnable
