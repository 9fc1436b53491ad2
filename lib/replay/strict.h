// Departures from the standard's export format (PGN standard, 3.2 and 8), which are harmless to us but
// may not be to another reader.
#pragma once

#include "pgn/game.h"
#include "replay/findings_log.h"
#include "replay/verdict.h"

namespace pgnkit::replay {

/// The game has its comments, and the verdict its plies.
void check_export_format(const pgn::Game& game, const Verdict& verdict, FindingsLog& log);

// Its parts.
void check_export_characters(const pgn::Game& game, FindingsLog& log);
void check_export_tags(const pgn::Game& game, const Verdict& verdict, FindingsLog& log);
void check_export_layout(const pgn::Game& game, FindingsLog& log);

}  // namespace pgnkit::replay
