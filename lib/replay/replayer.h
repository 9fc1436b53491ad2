// A game's text in; its verdict out.
//
//   Replayer replayer(options);
//   replayer.replay(games, [](const pgn::Game& game, const Verdict& verdict) { ... });
#pragma once

#include <span>
#include <vector>

#include "pgn/game.h"
#include "replay/policy.h"
#include "replay/verdict.h"
#include "replay/walk.h"

namespace pgnkit::replay {

struct Options {
  Policy policy;
  bool strict = false;  ///< report each departure from the export format; the games must have their comments
  bool audit = false;   ///< analyse final positions for sides that cannot mate
  bool spell = false;   ///< fill `Verdict::plies`
};

/// For one thread. A valid game costs no allocation, once the buffers have grown.
class Replayer {
 public:
  explicit Replayer(Options options = {}) : options_(std::move(options)) {}

  /// The verdict lasts until the next call.
  const Verdict& replay(const pgn::Game& game);

  template <typename Visit>
  void replay(std::span<const pgn::Game> games, Visit visit) {
    for (const pgn::Game& game : games) visit(game, replay(game));
  }

 private:
  Options options_;
  WalkMemory memory_;
  Verdict verdict_;
};

}  // namespace pgnkit::replay
