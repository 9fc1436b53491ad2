#include <algorithm>

#include <gtest/gtest.h>

#include "chess/draws.h"
#include "chess/ending.h"
#include "chess/support.h"

namespace pgnkit::chess::testing {
namespace {

// Counts from https://www.chessprogramming.org/Perft_Results and its Chess960 page.
TEST(Perft, MatchesThePublishedCounts) {
  EXPECT_EQ(perft(Position::start(), 5), 4'865'609U);
  EXPECT_EQ(perft(at("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"), 4), 4'085'603U);
  EXPECT_EQ(perft(at("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"), 5), 674'624U);
  EXPECT_EQ(perft(at("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -"), 4), 422'333U);
  EXPECT_EQ(perft(at("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"), 4), 2'103'487U);
  EXPECT_EQ(perft(at("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"), 4), 326'672U);
}

TEST(MoveList, HoldsMoreMovesThanAnyRealPositionHas) {
  const Position position = at("QQQQQQnk/Q4Qnn/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -");
  EXPECT_GT(legal_moves(position).size(), 218U);
  EXPECT_EQ(legal_moves(position).size(), count_legal_moves(position));
}

TEST(Chess960, NumbersTheStartsAsScharnaglDoes) {
  EXPECT_EQ(to_fen(Position::start()), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  EXPECT_EQ(to_fen(Position::chess960_start(0)).substr(0, 8), "bbqnnrkr");
  EXPECT_EQ(to_fen(Position::chess960_start(959)).substr(0, 8), "rkrnnqbb");
}

TEST(Ending, IsReadFromTheBoard) {
  EXPECT_EQ(ending_of(played("f3 e5 g4 Qh4").end), Ending::checkmate);
  EXPECT_EQ(ending_of(at("7k/8/5KQ1/8/8/8/8/8 b - -")), Ending::stalemate);
  EXPECT_EQ(ending_of(at("7k/8/8/8/8/8/2B5/1B2K3 b - -")), Ending::insufficient_material);
  EXPECT_EQ(ending_of(at("7k/8/8/8/8/8/8/1NN1K3 b - -")), Ending::none);
}

TEST(Ending, CountsAPinnedPawnAsImmobile) {
  EXPECT_EQ(ending_of(at("5K1k/6p1/8/5B2/8/8/8/B7 b - -")), Ending::stalemate);
}

TEST(Material, AKnightCanMateAgainstARookButNotAgainstAQueen) {
  EXPECT_FALSE(lacks_mating_material(at("6rk/8/8/8/8/8/8/N3K3 w - -").board(), white));
  EXPECT_TRUE(lacks_mating_material(at("6qk/8/8/8/8/8/8/N3K3 w - -").board(), white));
}

TEST(Repetition, CountsTheStartingPosition) {
  const Line line = played("Nc3 Nc6 Nb1 Nb8 Nc3 Nc6 Nb1 Nb8");
  EXPECT_EQ(find_draws(line.start, line.moves).threefold, (std::array<std::uint32_t, 3>{0, 4, 8}));
}

TEST(Repetition, IgnoresAPositionWithOtherCastlingRights) {
  const Line line = played("Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Rg1 Rg8 Rh1 Rh8");
  EXPECT_FALSE(find_draws(line.start, line.moves).any());
}

TEST(FiftyMoves, YieldsToMate) {
  const Position start = at("k7/8/1K6/8/8/8/8/7R w - - 99 80");
  EXPECT_FALSE(find_draws(start, played("Rh8", start).moves).fifty_ply);
  EXPECT_EQ(find_draws(start, played("Rh7", start).moves).fifty_ply, 1U);
}

TEST(Draws, AgreeWithComparingEveryPairOfPositions) {
  std::mt19937 random(1);
  int fivefolds = 0;
  int fifties = 0;
  for (int game = 0; game < 400; ++game) {
    const Position start =
        game % 2 == 0 ? Position::chess960_start(game) : at("r3k3/8/8/8/1p6/8/P7/4K2R w Kq - 70 60");
    const Line line = random_line(random, start, 160, true);
    std::optional<std::uint32_t> threefold, fivefold, fifty;
    std::vector<Position> seen{start};
    for (const Move move : line.moves) {
      const Position now = seen.back().after(move);
      const auto ply = static_cast<std::uint32_t>(seen.size());
      const auto times =
          1 + std::ranges::count_if(seen, [&](const Position& old) { return old.repeats(now); });
      if (times == 3 && !threefold) threefold = ply;
      if (times == 5 && !fivefold) fivefold = ply;
      if (now.halfmove_clock() >= 100 && !is_checkmate(now) && !fifty) fifty = ply;
      seen.push_back(now);
    }
    const Draws draws = find_draws(start, line.moves);
    ASSERT_EQ(draws.threefold_ply(), threefold) << game;
    ASSERT_EQ(draws.fivefold_ply(), fivefold) << game;
    ASSERT_EQ(draws.fifty_ply, fifty) << game;
    fivefolds += fivefold ? 1 : 0;
    fifties += fifty ? 1 : 0;
  }
  EXPECT_GT(fivefolds, 20);
  EXPECT_GT(fifties, 20);
}

}  // namespace
}  // namespace pgnkit::chess::testing
