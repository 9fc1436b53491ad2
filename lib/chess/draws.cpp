#include "chess/draws.h"

#include <algorithm>
#include <compare>
#include <cstddef>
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

/// A quick test that never misses: do the same squares seem to be occupied for a third time?
bool may_repeat(std::span<const Move> stretch) {
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  std::array<std::uint8_t, 512> seen{1};
  std::uint64_t change = 0;
  for (const Move move : stretch) {
    change = ~change ^ Bitboard { move.from }.bits() ^ Bitboard { move.to }.bits();
    if (++seen[((change ^ (change >> 29)) * mixer) >> 55] == 3) return true;
  }
  return false;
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
    if (!draws_.fivefold && may_repeat(moves_.subspan(begin, end - begin))) find_repetitions(begin, end);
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
    std::vector<Occurrence> occurrences;
    occurrences.reserve(end - begin + 1);
    for (std::size_t ply = begin; ply <= end; ++ply)
      occurrences.push_back(occurrence(position_after(ply), ply));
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
  for (std::size_t quiet = 0; ply < moves.size(); ++ply) {
    quiet = (quiet + 1) & (static_cast<std::size_t>(moves[ply].is_zeroing()) - 1);
    if (quiet == shortest_threefold) {
      const std::size_t end = stretch_end(ply);
      finder.examine(ply + 1 - quiet, end);
      ply = end - 1;
    }
  }
  return finder.draws();
}

}  // namespace pgnkit::chess
