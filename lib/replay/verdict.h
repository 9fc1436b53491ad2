// What replaying a game showed. Its spans last until the replayer takes the next game.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chess/draws.h"
#include "chess/ending.h"
#include "chess/position.h"
#include "chess/san.h"
#include "pgn/game.h"
#include "replay/finding.h"

namespace pgnkit::replay {

/// What a move's token turned out to be. Unless it was `played`, the rest means nothing.
struct Ply {
  chess::Move move;
  chess::San san;  ///< in the standard's spelling
  bool played;     ///< false for every other token, and for the moves from a fault to the end of its line

  /// Member by member, since the compiler would build a whole on the stack and stall on loading it.
  void set(chess::Move played_move, chess::San spelling) {
    move = played_move;
    san = spelling;
    played = true;
  }
};

struct Verdict {
  /// False after a finding that is an error; nothing for a game with other rules.
  std::optional<bool> valid;
  /// The start position was sound, so that `start`, `final` and what follows them mean something.
  bool started = false;
  /// Every move and token was understood, in variations too. Allowing a fault does not make this true.
  bool whole = false;

  chess::Variant variant = chess::Variant::standard;
  chess::Position start = chess::Position::start();
  chess::Position final = chess::Position::start();
  std::span<const chess::Move> moves;     ///< the main line, as far as it was replayed
  std::span<const chess::San> spellings;  ///< with `Options::spell`, one for each of those moves
  std::size_t variation_depth = 0;        ///< of the deepest variation
  chess::Ending ending = chess::Ending::none;
  chess::Draws draws;

  std::vector<Finding> findings;  ///< in the order of the text

  /// With `Options::spell`, one for each of the game's tokens.
  std::span<const Ply> plies(const pgn::Game& game) const;
  /// For the replayer: as many plies as tokens, none yet played. Unless it asks for them, `plies` takes the
  /// game for a main line alone.
  std::span<Ply> fresh_plies(const pgn::Game& game) { return clear_plies(game); }
  void forget_plies() { has_plies_ = false; }

  /// Plays the main line again, up to that ply.
  chess::Position position_after(std::size_t ply) const {
    chess::Position position = start;
    for (const chess::Move move : moves.first(ply)) position.play(move);
    return position;
  }

 private:
  std::span<Ply> clear_plies(const pgn::Game& game) const;

  // Few jobs ask for them, so they are made on demand.
  mutable std::vector<Ply> plies_;
  mutable bool has_plies_ = false;
};

}  // namespace pgnkit::replay
