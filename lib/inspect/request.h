// From a position and moves as someone typed them to a game.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/pipeline.h"
#include "inspect/inspection.h"
#include "replay/finding.h"

namespace pgnkit::inspect {

struct GameReading {
  std::optional<Game> game;  ///< none after an error
  /// With spans in the FEN. Whatever leaves the position playable is only a warning here.
  std::vector<replay::Finding> fen_findings;
  /// With spans in the moves.
  std::vector<replay::Finding> move_findings;
};

/// `fen` is a line as fen-check reads it, or "start" or "startpos".
GameReading read_game(std::string_view fen, std::string_view moves, chess::Variant variant);

/// The first lines of the inputs that hold a position, and no more than `most`.
std::vector<std::string> first_positions(const batch::Settings& settings, std::size_t most);

}  // namespace pgnkit::inspect
