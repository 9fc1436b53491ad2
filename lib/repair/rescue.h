// Gets a game past the moves at which its lines stop: by settling ambiguities and, if asked, by guessing.
#pragma once

#include <vector>

#include "pgn/game.h"
#include "repair/edit.h"
#include "repair/line.h"
#include "repair/suggest.h"
#include "replay/replayer.h"

namespace pgnkit::repair {

/// A game with the same text, whose tokens mean what the edits will make them say.
class Rescue {
 public:
  explicit Rescue(const pgn::Game& game);
  Rescue(const Rescue&) = delete;
  Rescue& operator=(const Rescue&) = delete;

  /// The verdict on `game()`, with every line mended that `kinds` allow.
  const replay::Verdict& run(replay::Replayer& replayer, Kinds kinds);

  const pgn::Game& game() const { return game_; }
  const std::vector<Edit>& edits() const { return edits_; }
  bool has_guessed() const { return has_guessed_; }
  /// From the main line.
  std::size_t plies_removed() const { return plies_removed_; }

 private:
  bool settle(const Line& line);
  bool guess(const Line& line);
  void rewrite(Kind kind, const pgn::Token& word, chess::San san, const std::string& comment);
  void comment_out(const pgn::Token& word, std::string_view cause);
  pgn::Token& own(const pgn::Token& token) { return tokens_[&token - tokens_.data()]; }

  std::vector<pgn::Token> tokens_;
  pgn::Game game_;
  Budget budget_;
  std::vector<Edit> edits_;
  bool has_guessed_ = false;
  std::size_t plies_removed_ = 0;
};

}  // namespace pgnkit::repair
