// Plays several lines of moves in lockstep, one to each lane of a vector.
//
// It only ever accepts: a line that would earn any finding, or that keeps needing special rules, is left
// unsound, and the walk then replays its game.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "chess/position.h"
#include "chess/san.h"
#include "pgn/token.h"

namespace pgnkit::replay {

inline constexpr std::size_t most_lane_plies = 1000;

struct LaneLine {
  chess::Position start = chess::Position::start();
  /// Its moves. The word before them is all zeros, and `most_lane_plies` + 4 words can be read from there.
  std::span<const pgn::Lexeme> written;
  chess::Position* end = nullptr;  ///< where to put the last position, if it is wanted

  bool sound = false;
  chess::Move* moves = nullptr;
  chess::San* spellings = nullptr;  ///< the standard's

  /// Counting each move number that it touches.
  std::size_t length_in_moves() const { return (start.turn() + written.size() + 1) / 2; }
};

/// Holds the lines' moves and spellings.
struct LaneMemory {
  std::vector<chess::Move> moves;
  std::vector<chess::San> spellings;
};

/// Whether this CPU's vectors are wide enough to gain anything.
bool has_lanes();

/// `lines` has the longest first.
void play_in_lanes(std::span<LaneLine* const> lines, bool spell, LaneMemory& memory);

}  // namespace pgnkit::replay
