#include "chess/draws.h"

#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <utility>
#include <vector>

#include "chess/ending.h"

namespace pgnkit::chess {
namespace {

constexpr std::size_t shortest_threefold = 8;

/// A position, whole, in a form that sorts equal positions together and then by ply.
struct Occurrence {
  std::array<std::uint64_t, 5> position;
  std::uint32_t ply;

  auto operator<=>(const Occurrence&) const = default;
};

// Pawns stand still within a stretch, so they are known from the colours.
Occurrence occurrence(const Position& position, std::size_t ply) {
  const Board& board = position.board();
  const Bitboard rights = position.castling_rooks() | position.en_passant_target();
  const Bitboard turn = Bitboard{a4}.only_if(position.turn() == black);
  return {{board.pieces(white).bits(), (board.diagonal_sliders() | board.pieces(king)).bits(),
           (board.straight_sliders() | board.pieces(knight)).bits(),
           (board.pieces(knight) | board.pieces(king)).bits(), (rights | turn).bits()},
          static_cast<std::uint32_t>(ply)};
}

/// Calls `visit` for each position of a stretch with its place there and a number that equal positions share:
/// which squares have changed since the first one, and whose turn it is.
template <typename Visit>
void for_each_footprint(std::span<const Move> stretch, Visit visit) {
  std::uint64_t change = 0;
  visit(0, change);
  for (std::size_t i = 0; i < stretch.size(); ++i) {
    change = ~change ^ (Bitboard{stretch[i].from} ^ stretch[i].to).bits();
    visit(i + 1, change);
  }
}

/// A quick test that never misses: the places, in order, of the footprints that occur three times.
std::vector<std::size_t> suspects_in(std::span<const Move> stretch) {
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  const auto slot = [](std::uint64_t footprint) { return ((footprint ^ (footprint >> 29)) * mixer) >> 55; };
  // A bit for each time that a slot was met, up to eight.
  std::array<std::uint8_t, 512> seen{};
  unsigned most = 0;
  for_each_footprint(stretch, [&](std::size_t /*place*/, std::uint64_t footprint) {
    most |= seen[slot(footprint)] = static_cast<std::uint8_t>(2 * seen[slot(footprint)] + 1);
  });
  constexpr unsigned thrice = 0b111;
  std::vector<std::size_t> places;
  if (most < thrice) return places;

  std::vector<std::pair<std::uint64_t, std::size_t>> crowded;
  crowded.reserve(stretch.size() + 1);
  for_each_footprint(stretch, [&](std::size_t place, std::uint64_t footprint) {
    if (seen[slot(footprint)] >= thrice) crowded.emplace_back(footprint, place);
  });
  std::ranges::sort(crowded);
  for (std::size_t first = 0, end = 0; first < crowded.size(); first = end) {
    while (end < crowded.size() && crowded[end].first == crowded[first].first) ++end;
    for (std::size_t i = first; i < end && end - first >= 3; ++i) places.push_back(crowded[i].second);
  }
  std::ranges::sort(places);
  return places;
}

template <std::size_t times>
void keep_earliest(const std::vector<Occurrence>& sorted,
                   std::optional<std::array<std::uint32_t, times>>& best) {
  for (std::size_t last = times - 1; last < sorted.size(); ++last) {
    const std::size_t first = last - (times - 1);
    if (sorted[first].position != sorted[last].position) continue;
    if (best && best->back() <= sorted[last].ply) continue;
    best.emplace();
    for (std::size_t i = 0; i < times; ++i) (*best)[i] = sorted[first + i].ply;
  }
}

/// Looks at a game one stretch of quiet moves at a time, and replays it only as far as it must.
class DrawFinder {
 public:
  DrawFinder(const Position& start, std::span<const Move> moves) : start_(start), moves_(moves) {}

  /// The moves in [begin, end) are all the quiet ones between two captures or pawn moves.
  void examine(std::size_t begin, std::size_t end) {
    if (!draws_.fivefold) find_repetitions(begin, end);
    if (!draws_.fifty_ply) draws_.fifty_ply = ply_reaching(100, begin, end);
    if (!draws_.seventyfive_ply) draws_.seventyfive_ply = ply_reaching(150, begin, end);
  }

  const Draws& draws() const { return draws_; }

 private:
  const Position& position_after(std::size_t ply) {
    if (!position_) position_ = start_;
    for (; ply_ < ply; ++ply_) position_->play(moves_[ply_]);
    return *position_;
  }

  void find_repetitions(std::size_t begin, std::size_t end) {
    const std::vector<std::size_t> suspects = suspects_in(moves_.subspan(begin, end - begin));
    if (suspects.empty()) return;
    std::vector<Occurrence> occurrences;
    occurrences.reserve(suspects.size());
    for (const std::size_t place : suspects)
      occurrences.push_back(occurrence(position_after(begin + place), begin + place));
    std::ranges::sort(occurrences);
    keep_earliest(occurrences, draws_.threefold);
    keep_earliest(occurrences, draws_.fivefold);
  }

  std::optional<std::uint32_t> ply_reaching(std::size_t count, std::size_t begin, std::size_t end) {
    const std::size_t clock = begin == 0 ? start_.halfmove_clock() : 0;
    const std::size_t ply = begin + (clock < count ? count - clock : 1);
    // Mate ends the game before anyone can claim.
    if (ply > end || (ply == moves_.size() && is_checkmate(position_after(ply)))) return std::nullopt;
    return static_cast<std::uint32_t>(ply);
  }

  const Position& start_;
  std::span<const Move> moves_;
  std::optional<Position> position_;
  std::size_t ply_ = 0;
  Draws draws_;
};

/// A bit for each of up to 64 moves that is no capture or pawn move.
std::uint64_t quiet_ones(std::span<const Move> moves) {
  std::uint64_t quiet = 0;
#pragma GCC unroll 8
  for (const Move* move = moves.data() + moves.size(); move != moves.data();)
    quiet = 2 * quiet + static_cast<std::uint64_t>(!(--move)->is_zeroing());
  return quiet;
}

}  // namespace

Draws find_draws(const Position& start, std::span<const Move> moves) {
  DrawFinder finder(start, moves);
  const auto stretch_end = [&](std::size_t ply) {
    while (ply < moves.size() && !moves[ply].is_zeroing()) ++ply;
    return ply;
  };
  // The first stretch goes on from the start position's clock, so it counts however short it is.
  std::size_t ply = stretch_end(0);
  if (ply >= shortest_threefold || start.halfmove_clock() > 0) finder.examine(0, ply);
  while (ply + shortest_threefold <= moves.size()) {
    std::uint64_t runs = quiet_ones(moves.subspan(ply, std::min<std::size_t>(64, moves.size() - ply)));
    for (std::size_t length = 1; length < shortest_threefold; length *= 2) runs &= runs >> length;
    // A run that starts too late to show here shows in the next window.
    std::size_t next = ply + 64 - shortest_threefold + 1;
    for (; runs != 0; runs &= runs + (runs & -runs)) {
      const std::size_t begin = ply + std::countr_zero(runs);
      const std::size_t end =
          stretch_end(begin + shortest_threefold - 1 + std::countr_one(runs >> (begin - ply)));
      finder.examine(begin, end);
      next = std::max(next, end);
    }
    ply = next;
  }
  return finder.draws();
}

}  // namespace pgnkit::chess
