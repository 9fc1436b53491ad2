// All that can be said of one position and the moves that led to it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/ending.h"
#include "chess/position.h"
#include "positions/prospects.h"

namespace pgnkit::inspect {

/// Legal moves from a start position.
struct Game {
  chess::Position start = chess::Position::start();
  chess::Variant variant = chess::Variant::standard;
  std::vector<chess::Move> moves;

  chess::Position end() const;
};

struct LegalMove {
  chess::Move move;
  std::string san;
  std::string uci;
};

/// A piece of either side that alone shields its king from a slider.
struct Pin {
  chess::Square piece;
  chess::Square by;
};

/// A draw that the side to move may claim (FIDE 9.2, 9.3).
struct Claim {
  enum class Rule : std::uint8_t { threefold, fifty };

  Rule rule;
  /// Empty if the claim holds as the board stands. Else these are the moves, in SAN, of which the
  /// player must declare one.
  std::vector<std::string> by_playing;
};

/// A draw that needs no claim (FIDE 9.6).
struct ForcedDraw {
  enum class Rule : std::uint8_t { fivefold, seventyfive };

  Rule rule;
  std::uint32_t ply;  ///< how many of the game's moves had been played
};

struct Inspection {
  Game game;
  chess::Position position;
  std::vector<LegalMove> legal_moves;  ///< sorted by SAN
  std::vector<Pin> pins;
  chess::Ending ending;
  int occurrences;  ///< of this position in the game, this one included
  std::optional<ForcedDraw> forced_draw;
  std::vector<Claim> claims;  ///< none once the game is over
  positions::Prospects prospects;

  /// "checkmate", "stalemate", "insufficient-material", "fivefold", "seventyfive", "dead-position",
  /// "check" or "in-play".
  std::string_view status() const;
};

/// `budget` limits the search for each side's mate.
Inspection inspect(Game game, std::uint32_t budget = winnable::default_budget);

/// In pawns: 3 for a knight or a bishop, 5 for a rook and 9 for a queen.
int material_points(const chess::Board& board, chess::Color color);

}  // namespace pgnkit::inspect
