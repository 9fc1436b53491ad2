// Whether a game's end and its result agree with the board.
#pragma once

#include <cstddef>

#include "pgn/game.h"
#include "replay/findings_log.h"
#include "replay/verdict.h"

namespace pgnkit::replay {

/// What the Result tag says or, if it says nothing, the closing marker.
pgn::GameResult recorded_result(const pgn::Game& game);

/// The token of the main line's ply of that number, from 1, which must exist.
const pgn::Token& main_line_token(const pgn::Game& game, std::size_t ply);

void check_play_after_end(const pgn::Game& game, const Verdict& verdict, FindingsLog& log);

/// One that material alone does not show (FIDE 5.2.2).
void check_dead_position(const pgn::Game& game, const Verdict& verdict, FindingsLog& log);

/// The tag against the marker.
void check_result_tag(const pgn::Game& game, const Verdict& verdict, FindingsLog& log);

/// For a main line that was replayed to its end.
void check_result_on_board(const pgn::Game& game, const Verdict& verdict, bool audit, FindingsLog& log);

}  // namespace pgnkit::replay
