// Ordering the long vector step before registers are assigned spills less, and saves 3% of a check.
#ifndef __clang__
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "replay/lanes.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

#include "chess/cpu.h"
#include "chess/ending.h"
#include "chess/resolve.h"
#include "text/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "replay/lanes.cpp"
#include <hwy/foreach_target.h>  // compiles this file once more for each kind of CPU
// After foreach_target.h.
#include "replay/lane_positions.h"

HWY_BEFORE_NAMESPACE();
namespace pgnkit::replay::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

#if PGNKIT_WIDE_VECTORS
using chess::Color;
using chess::Move;
using chess::Position;
using chess::San;

/// A game in coordinates would need the plain rules for every move, and the walk is quicker at that.
constexpr int most_careful_steps = 10;

/// One vector's worth of lines. Step 0 is a move by White, so a line that Black opens sits it out.
template <bool spell>
class Group {
 public:
  /// Each lane takes room for the first line's steps from `moves`, and with `spell` from `spellings`.
  Group(std::span<LaneLine* const> lines, Move* moves, San* spellings)
      : lines_(lines), steps_(2 * lines.front()->length_in_moves()) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      // A spare lane has no steps, but its loads and stores still happen.
      LaneLine& line = *lines[lane < lines.size() ? lane : 0];
      const std::size_t first_step = line.start.turn();
      written_[lane] = line.written.data() - first_step;
      moves_[lane] = moves + lane * steps_;
      if constexpr (spell) spellings_[lane] = spellings + lane * steps_;
      if (lane >= lines.size()) continue;
      lengths_[lane] = first_step + line.written.size();
      line.moves = moves_[lane] + first_step;
      if constexpr (spell) line.spellings = spellings_[lane] + first_step;
      apart_.set(lane, line.start);
    }
  }

  [[gnu::flatten, gnu::noinline]] void play() {
    Positions positions = apart_.together();
    fetch(0);
    for (std::size_t step = 0; step < steps_; step += 2) {
      play_step<chess::white>(positions, step);
      play_step<chess::black>(positions, step + 1);
    }
    apart_.take(positions);
    for (std::size_t lane = 0; lane < lines_.size(); ++lane) finish(lane);
  }

 private:
  // Words go to and from their lanes one by one, which keeps the units busy that vector code leaves idle.

  /// Past a line's end it fetches any bytes, which are masked. A step ahead, since a vector cannot be loaded
  /// from several stores that are still under way.
  void fetch(std::size_t step) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      fetched_[step % 2][lane] = std::bit_cast<std::uint64_t>(written_[lane][step]);
      chess::forget_loads();  // or the compiler assembles a vector
    }
  }

  void deliver(const Outcome& outcome, std::size_t step) {
    store(outcome.moves, delivered_[0]);
    if constexpr (spell) store(outcome.spellings, delivered_[1]);
    chess::forget_loads();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      std::memcpy(&moves_[lane][step], &delivered_[0][lane], sizeof(Move));
      if constexpr (spell) spellings_[lane][step] = std::bit_cast<pgn::Lexeme>(delivered_[1][lane]).san;
    }
  }

  template <Color us>
  void play_step(Positions& positions, std::size_t step) {
    fetch(step + 1);
    const Written written{load(fetched_[us]) & is_above(load(lengths_), step)};
    const Outcome outcome = positions.play_routine<us, spell>(written);
    deliver(outcome, step);
    if (const Boards left_over = without(written.words, outcome.played); filled_lanes(left_over) != 0)
        [[unlikely]] {
      // A copy, which lets the original stay in registers.
      Positions copy = positions;
      play_left_over<us>(copy, step, {left_over});
      positions = copy;
    }
  }

  template <Color us>
  [[gnu::noinline, gnu::flatten]] void play_left_over(Positions& positions, std::size_t step,
                                                      const Written& written) {
    const Outcome castling = positions.castle<us, spell>(written);
    deliver({castling.played, load(delivered_[0]) | castling.moves, load(delivered_[1]) | castling.spellings},
            step);
    const Boards rest = without(written.words, castling.played) & is_empty(positions.faults);
    if (filled_lanes(rest) == 0) return;
    apart_.take(positions);
    for (unsigned lanes = filled_lanes(rest); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      if (!play_with_care(lane, step)) apart_.mark_faulty(lane);
    }
    positions = apart_.together();
  }

  /// By the plain rules.
  [[gnu::noinline]] bool play_with_care(std::size_t lane, std::size_t step) {
    const San written = written_[lane][step].san;
    if (++careful_steps_[lane] > most_careful_steps || written.form == San::lettered_pawn ||
        written.form == San::null)
      return false;
    Position position = position_after(lane, step - lines_[lane]->start.turn());
    const std::optional<Move> move = chess::resolve(position, written);
    if (!move) return false;
    const San due = chess::play_as_san(position, *move);
    moves_[lane][step] = *move;
    if constexpr (spell) spellings_[lane][step] = due;
    apart_.set(lane, position);
    return written.capture <= due.capture && written.mark <= due.mark;
  }

  Position position_after(std::size_t lane, std::size_t plies) const {
    const LaneLine& line = *lines_[lane];
    return line.start.after({line.moves, plies}, apart_.board(lane), apart_.unmoved(lane));
  }

  [[gnu::noinline]] void finish(std::size_t lane) {
    LaneLine& line = *lines_[lane];
    const std::size_t plies = line.written.size();
    line.sound = !apart_.is_faulty(lane);
    if (!line.sound) return;
    if (line.end != nullptr) *line.end = position_after(lane, plies);
    // Only the last move can have been mate.
    if (spell && plies > 0 && line.spellings[plies - 1].mark == chess::Mark::check &&
        chess::is_checkmate(line.end != nullptr ? *line.end : position_after(lane, plies)))
      line.spellings[plies - 1].mark = chess::Mark::mate;
  }

  std::span<LaneLine* const> lines_;
  std::size_t steps_;
  // By lane, and then by step.
  std::array<const pgn::Lexeme*, lane_count> written_;
  std::array<Move*, lane_count> moves_;
  std::array<San*, lane_count> spellings_;

  alignas(64) std::array<LaneWords, 2> fetched_;
  alignas(64) std::array<LaneWords, 2> delivered_{};
  alignas(64) LaneWords lengths_{};
  alignas(64) PositionsApart apart_;
  std::array<int, lane_count> careful_steps_{};
};

template <bool spell>
void play_groups(std::span<LaneLine* const> lines, LaneMemory& memory) {
  const auto room_for = [&](std::size_t first)
                            HWY_ATTR { return lane_count * 2 * lines[first]->length_in_moves(); };
  std::size_t room = 0;
  for (std::size_t first = 0; first < lines.size(); first += lane_count) room += room_for(first);
  if (memory.moves.size() < room) memory.moves.resize(room);
  if (spell && memory.spellings.size() < room) memory.spellings.resize(room);

  std::size_t used = 0;
  for (std::size_t first = 0; first < lines.size(); first += lane_count) {
    Group<spell>(lines.subspan(first, std::min(lane_count, lines.size() - first)), memory.moves.data() + used,
                 spell ? memory.spellings.data() + used : nullptr)
        .play();
    used += room_for(first);
  }
}

void play_in_lanes(std::span<LaneLine* const> lines, bool spell, LaneMemory& memory) {
  spell ? play_groups<true>(lines, memory) : play_groups<false>(lines, memory);
}
#else
/// All stay unsound.
void play_in_lanes(std::span<LaneLine* const> /*lines*/, bool /*spell*/, LaneMemory& /*memory*/) {}
#endif

bool has_lanes() { return PGNKIT_WIDE_VECTORS; }

}  // namespace pgnkit::replay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::replay {

bool has_lanes() { return PGNKIT_BEST_VERSION(has_lanes)(); }
void play_in_lanes(std::span<LaneLine* const> lines, bool spell, LaneMemory& memory) {
  PGNKIT_BEST_VERSION(play_in_lanes)(lines, spell, memory);
}

}  // namespace pgnkit::replay
#endif
