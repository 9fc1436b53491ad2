// What the tags say about the rules and the start, and whether their values can be right.
#pragma once

#include "pgn/game.h"
#include "replay/findings_log.h"
#include "replay/verdict.h"

namespace pgnkit::replay {

/// Sets the variant. False for a game with other rules.
bool read_variant(const pgn::Game& game, Verdict& verdict, FindingsLog& log);

/// Sets the start, and may find that the variant is Chess960. False if no game can be played from it.
bool read_start_position(const pgn::Game& game, Verdict& verdict, FindingsLog& log);

/// The checks that need no moves.
void check_tag_values(const pgn::Game& game, FindingsLog& log);

/// For a main line that was replayed to its end.
void check_ply_count(const pgn::Game& game, const Verdict& verdict, FindingsLog& log);

}  // namespace pgnkit::replay
