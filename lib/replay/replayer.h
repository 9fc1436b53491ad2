// A game's text in; its verdict out.
//
//   Replayer replayer(options);
//   replayer.expect(games);
//   for (const pgn::Game& game : games) use(replayer.replay(game));
#pragma once

#include <span>
#include <vector>

#include "pgn/game.h"
#include "replay/lookahead.h"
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
  explicit Replayer(Options options = {}) : options_(std::move(options)), lookahead_(spells()) {}

  /// Names the games that come next, which lets many be replayed at once. They last until the next call.
  void expect(std::span<const pgn::Game> games) { lookahead_.expect(games); }

  /// The verdict lasts until the next call.
  const Verdict& replay(const pgn::Game& game);

 private:
  bool spells() const { return options_.spell || options_.strict; }

  Options options_;
  Lookahead lookahead_;
  WalkMemory memory_;
  Verdict verdict_;
};

}  // namespace pgnkit::replay
