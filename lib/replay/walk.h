// Plays a game's tokens on the board, main line and variations alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pgn/game.h"
#include "replay/findings_log.h"
#include "replay/verdict.h"

namespace pgnkit::replay {

/// The main line or a variation, while it is being played.
struct Line {
  chess::Position position;
  /// A variation starts from the position before the last move. Copying that at each ply would slow
  /// every game, so this earlier position is brought up to date only when it is needed.
  chess::Position checkpoint;
  chess::Move* checkpoint_move;  ///< the first move not yet played on `checkpoint`
  chess::Move* first_move;
  const pgn::Token* opening = nullptr;
  std::uint32_t number_drift = 0;  ///< how far the written move numbers have strayed
  bool stopped = false;            ///< by a fault, after which no move can be trusted
};

/// Kept from game to game.
struct WalkMemory {
  std::vector<chess::Move> moves;  ///< of the open lines, the innermost last
  std::vector<chess::San> spellings;
  std::vector<Line> outer_lines;
};

/// From `verdict.start`, sets `final`, `moves`, `whole` and, with `spell`, `spellings` and `plies`. Returns
/// whether the main line was replayed to its end.
bool walk_moves(const pgn::Game& game, bool spell, WalkMemory& memory, Verdict& verdict, FindingsLog& log);

/// For a game that cannot be replayed: reports only what is wrong whatever the rules.
void report_text_faults(const pgn::Game& game, FindingsLog& log);

}  // namespace pgnkit::replay
