// Lanes against the walk, on every kind of vector code that the machine has. PGNKIT_GAMES may name a PGN
// file to try as well.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

#include "chess/fen.h"
#include "chess/movegen.h"
#include "pgn/reader.h"
#include "replay/describe.h"
#include "replay/replayer.h"
#include "text/vectors.h"

namespace pgnkit::replay::testing {
namespace {

using chess::Move;
using chess::Position;
using chess::San;

/// Seeded games that castle, promote and give check whenever they can, and sometimes slip.
class GameMaker {
 public:
  explicit GameMaker(unsigned seed) : random_(seed) {}

  std::string game() {
    constexpr std::array setups{"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
                                "r3k2r/1b4bq/8/8/8/8/7B/R3K2R b KQkq - 7 30",
                                "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
                                "1n2k1n1/1q4r1/2n2b2/8/8/2B2N2/1R4Q1/1N2K1N1 w - - 0 1",
                                "4k3/PPP5/8/8/8/8/6pp/R3K3 b Q - 0 9",
                                "8/8/8/8/8/8/8/R3K2k w Q - 0 1"};
    const std::string fen = one_in(2)   ? setups[random_() % setups.size()]
                            : one_in(2) ? to_fen(Position::chess960_start(static_cast<int>(random_() % 960)))
                                        : "";
    const Position start = fen.empty() ? Position::start() : chess::read_fen(fen).position.value();
    return "[Event \"?\"]\n" + (fen.empty() ? "" : "[FEN \"" + fen + "\"]\n") + "\n" +
           line(start, random_() % (one_in(4) ? 90 : 12), one_in(4) ? 3 : 0) + "*\n\n";
  }

 private:
  bool one_in(unsigned chances) { return random_() % chances == 0; }

  std::string line(Position position, std::size_t plies, int depth_left) {
    std::string text;
    for (; plies > 0 && chess::count_legal_moves(position) != 0; --plies) {
      if (position.turn() == chess::white)
        text += std::to_string(position.move_number() + (one_in(400) ? 1 : 0)) + ". ";
      // A slip that nothing follows shows even where it leaves a playable board.
      if (one_in(30)) return text + to_string(near_miss(position)) + " ";
      const Move move = choose(position);
      text += to_string(loosely(to_san(position, move), move)) + (one_in(9) ? " {note} $1 " : " ");
      while (depth_left > 0 && one_in(8)) text += "(" + line(position, random_() % 6, depth_left - 1) + ") ";
      position.play(move);
    }
    return text;
  }

  Move choose(const Position& position) {
    const chess::MoveList moves = chess::legal_moves(position);
    for (const Move move : moves) {
      if (move.kind != Move::normal ? one_in(4) : one_in(12) && position.after(move).in_check()) return move;
    }
    return moves[random_() % moves.size()];
  }

  San loosely(San san, Move move) {
    if (one_in(8)) san.mark = chess::Mark::none;
    if (one_in(200)) san.mark = one_in(2) ? chess::Mark::check : chess::Mark::mate;
    if (one_in(100)) san.capture = !san.capture;
    if (move.role != chess::pawn && one_in(12)) {
      san.origin = {one_in(2) ? std::optional{file_of(move.from)} : std::nullopt,
                    one_in(3) ? std::optional{rank_of(move.from)} : std::nullopt};
    }
    return san;
  }

  /// Castling, or a move that some piece could make on an empty board, whether it is legal or not.
  San near_miss(const Position& position) {
    if (one_in(3)) return chess::parse_san(one_in(2) ? "O-O" : "O-O-O").value();
    for (;;) {
      const auto from = static_cast<chess::Square>(random_() % 64);
      const auto to = static_cast<chess::Square>(random_() % 64);
      const chess::Role role = position.board().role_on(from);
      if (!position.us().contains(from) || !(origins(position.turn(), role, to).contains(from) || one_in(40)))
        continue;
      San san{};
      san.to = to;
      san.role = role;
      san.capture =
          role == chess::pawn ? file_of(from) != file_of(to) : position.board().occupied().contains(to);
      if (role == chess::pawn) san.origin = {file_of(from), {}};
      return san;
    }
  }

  std::mt19937 random_;
};

class Lanes : public ::testing::Test {
 protected:
  void TearDown() override { text::vectors_in_use = text::best_vectors(); }

  std::span<const pgn::Game> read(std::string_view text) {
    return reader_.read(text_.emplace(text).view(), lexicon_);
  }

  static void expect_the_walks_verdicts(std::span<const pgn::Game> games) {
    for (const bool spell : {false, true}) {
      Replayer walker({.policy = {}, .spell = spell});
      std::vector<std::string> walked;
      for (const pgn::Game& game : games) walked.push_back(describe(game, walker.replay(game)));
      for (int kind = 0; kind <= static_cast<int>(text::best_vectors()); ++kind) {
        text::vectors_in_use = static_cast<text::Vectors>(kind);
        if (!has_lanes()) continue;
        Replayer replayer({.policy = {}, .spell = spell});
        replayer.expect(games);
        for (std::size_t i = 0; i < games.size(); ++i)
          ASSERT_EQ(describe(games[i], replayer.replay(games[i])), walked[i]) << "kind " << kind << '\n'
                                                                              << games[i].text();
      }
    }
  }

  /// How many of every `step`-th game were ready when asked for.
  static std::size_t recalled(std::span<const pgn::Game> games, std::size_t step = 1) {
    Lookahead lookahead(true);
    lookahead.expect(games);
    Verdict verdict;
    std::size_t count = 0;
    for (std::size_t i = 0; i < games.size(); i += step)
      count += lookahead.recall(games[i], {}, verdict) ? 1 : 0;
    return count;
  }

  static std::string repeated(std::string_view movetext) {
    std::string text;
    for (int i = 0; i < 100; ++i) text.append("[Event \"?\"]\n\n").append(movetext).append(" *\n\n");
    return text;
  }

 private:
  std::optional<pgn::PaddedText> text_;
  pgn::Lexicon lexicon_;
  pgn::Reader reader_;
};

TEST_F(Lanes, GiveTheWalksVerdictOnSoundAndFaultyGames) {
  if (!has_lanes()) GTEST_SKIP() << "this CPU has no wide vectors";
  GameMaker maker(9);
  std::string text;
  for (int i = 0; i < 5000; ++i) text += maker.game();
  const std::span<const pgn::Game> games = read(text);
  EXPECT_GT(recalled(games), games.size() / 2);
  EXPECT_LT(recalled(games), games.size() * 9 / 10);
  expect_the_walks_verdicts(games);
}

TEST_F(Lanes, GiveTheWalksVerdictOnAFileOfGames) {
  const char* const path = std::getenv("PGNKIT_GAMES");
  std::ostringstream text;
  for (int copy = 0; copy < (path != nullptr ? 1 : 5); ++copy)
    text << std::ifstream(path != nullptr ? path : PGNKIT_SAMPLE_GAMES).rdbuf();
  const std::span<const pgn::Game> games = read(text.str());
  ASSERT_GE(games.size(), 20);
  expect_the_walks_verdicts(games);
}

TEST_F(Lanes, LeaveToTheWalkWhatIsTooLongOrTooDeep) {
  std::string shuffle;
  for (std::size_t plies = 0; plies < most_lane_plies; plies += 4) shuffle += "Nf3 Nf6 Ng1 Ng8 ";
  std::string nest;
  for (int depth = 0; depth < 9; ++depth) nest = "(1. d4 " + nest + ")";
  for (const std::string& movetext : {shuffle, shuffle + "e4", "1. e4 " + nest})
    expect_the_walks_verdicts(read(repeated(movetext)).first(20));
}

TEST_F(Lanes, AreUsedOnlyWhileMostGamesAreAskedFor) {
  if (!has_lanes()) GTEST_SKIP() << "this CPU has no wide vectors";
  const std::span<const pgn::Game> games =
      read(repeated("1. e4 e5 (1... c5 2. Nf3) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#"));
  EXPECT_GT(recalled(games), 90);
  EXPECT_EQ(recalled(games, 2), 0);
}

}  // namespace
}  // namespace pgnkit::replay::testing
