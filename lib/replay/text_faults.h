// Words for what the reader could not make sense of.
#pragma once

#include "pgn/game.h"
#include "replay/finding.h"

namespace pgnkit::replay {

/// For a token of the kinds from `stray_text` on.
Finding describe_text_fault(const pgn::Game& game, const pgn::Token& token);

/// For "Pf3" where a knight could go to f3.
Finding describe_doubtful_pawn_letter(const pgn::Game& game, const pgn::Token& token);

}  // namespace pgnkit::replay
