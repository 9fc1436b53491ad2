#include "winnable/winnable.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <unordered_set>

#include "chess/ending.h"
#include "chess/support.h"
#include "winnable/blockade.h"
#include "winnable/key.h"
#include "winnable/reach.h"

namespace pgnkit::winnable {
namespace {

using namespace chess;
using chess::testing::at;
using chess::testing::random_line;

bool has_mated(const Position& position, Color side) {
  return position.turn() != side && is_checkmate(position);
}

// The answer, after replaying any mating line and holding the cheaper analyses to it.
Answer checked_answer(const Position& start, Color side, std::uint32_t budget = default_budget) {
  const Verdict verdict = Analyzer{budget}.can_mate(start, side);
  if (verdict.answer != Answer::yes) return verdict.answer;
  Position position = start;
  for (const Move move : verdict.line) {
    EXPECT_FALSE(is_shut_out(position, side) || proves_unwinnable(position, side)) << to_fen(position);
    EXPECT_EQ(std::ranges::count(legal_moves(position), move), 1) << to_fen(position);
    position.play(move);
  }
  EXPECT_TRUE(has_mated(position, side)) << to_fen(start);
  return Answer::yes;
}

// The plain twin of the analysis: every position that can follow, up to a limit.
Answer exhaustive_answer(const Position& start, Color side, std::size_t limit) {
  std::vector<Position> queue{start};
  std::unordered_set<std::string> seen;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Position position = queue[next];
    if (has_mated(position, side)) return Answer::yes;
    if (queue.size() > limit) return Answer::undecided;
    for (const Move move : legal_moves(position)) {
      std::array<char, fen_room> text;
      const Position after = position.after(move);
      if (seen.emplace(text.data(), write_epd(text.data(), after)).second) queue.push_back(after);
    }
  }
  return Answer::no;
}

// A zigzag of facing pawns, now and then with a gap or a spare step, and a few men dropped anywhere.
Position random_blockade(std::mt19937& random) {
  for (;;) {
    Setup setup;
    Board& board = setup.board;
    const int base = 1 + static_cast<int>(random() % 4);
    const bool zigzag = random() % 2 == 0;
    for (int file = static_cast<int>(random() % 2); file < 8; file += zigzag ? 1 : 2) {
      if (random() % 16 == 0) continue;
      const int rank = base + (zigzag ? file % 2 : 0);
      board.put(square_at(file, rank - (rank > 1 && random() % 12 == 0)), white, pawn);
      board.put(square_at(file, rank + 1), black, pawn);
    }
    const auto drop = [&](Color color, Role role, unsigned ranks) {
      Square square = a1;
      do {
        const int rank = relative_rank(color, static_cast<int>(random() % ranks));
        square = square_at(static_cast<int>(random() % 8), rank);
      } while (board.occupied().contains(square));
      board.put(square, color, role);
    };
    for (const Color color : {white, black}) drop(color, king, random() % 4 == 0 ? 8 : 2);
    for (auto extra = random() % 3; extra > 0; --extra) {
      const Role role = std::array{pawn, pawn, bishop, bishop, bishop, knight}[random() % 6];
      drop(static_cast<Color>(random() % 2), role, 8);
    }
    setup.turn = static_cast<Color>(random() % 2);
    std::vector<Flaw> flaws;
    if (const auto position = admit(setup, Variant::standard, flaws)) return *position;
  }
}

void expect_answers(std::string_view fen, Answer for_white, Answer for_black) {
  EXPECT_EQ(checked_answer(at(fen), white), for_white) << fen;
  EXPECT_EQ(checked_answer(at(fen), black), for_black) << fen;
}

TEST(Winnable, FindsMatesThatNeedHelp) {
  expect_answers(to_fen(Position::start()), Answer::yes, Answer::yes);
  expect_answers("8/8/2n1k3/8/8/3BK3/8/8 w - -", Answer::yes, Answer::yes);
  expect_answers("8/8/4k3/p7/8/3NK3/8/8 w - -", Answer::yes, Answer::yes);
  expect_answers("8/8/4k3/8/8/2NNK3/8/8 w - -", Answer::yes, Answer::no);
}

TEST(Winnable, TakesAFinishedGameAsItStands) {
  expect_answers("R5k1/5ppp/8/8/8/8/8/6K1 b - -", Answer::yes, Answer::no);
  expect_answers("7k/5Q2/8/8/8/p7/P7/K7 b - -", Answer::no, Answer::no);
  // No game gives this double check, and the material could not mate otherwise.
  expect_answers("8/8/8/8/8/6K1/5B1B/5rkr b - -", Answer::yes, Answer::no);
}

TEST(Winnable, CountsEnPassant) {
  expect_answers("4k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/4K3 b - -", Answer::no, Answer::no);
  expect_answers("4k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/4K3 b - b3", Answer::yes, Answer::yes);
}

TEST(Winnable, CountsCastlingBetweenMenThatCannotOtherwiseMove) {
  const std::string boxed = "k7/8/8/8/8/2p1p1p1/2P1P1P1/3BRKRB w ";
  const auto rook_reach = [](const Position& position) {
    const Reach reach(position);
    return std::ranges::find(reach.men(), g1, &Man::home)->squares;
  };
  EXPECT_EQ(rook_reach(at(boxed + "-")), Bitboard{g1});
  EXPECT_TRUE(rook_reach(at(boxed + "G")).contains(f1));
}

TEST(Winnable, IgnoresTheMoveCounters) {
  expect_answers("4k3/8/8/8/8/8/8/R3K3 w - - 149 200", Answer::yes, Answer::no);
}

TEST(Winnable, KeepsToItsBudgetAndForgetsEarlierQuestions) {
  const Position hard = at("8/8/2n1k3/8/8/3BK3/8/8 w - -");
  const Verdict cut_short = Analyzer{50}.can_mate(hard, white);
  EXPECT_EQ(cut_short.answer, Answer::undecided);
  EXPECT_EQ(cut_short.nodes, 50U);

  Analyzer analyzer;
  const Verdict first = analyzer.can_mate(hard, white);
  analyzer.can_mate(Position::start(), black);
  EXPECT_EQ(analyzer.can_mate(hard, white).line, first.line);
}

TEST(Quick, ProvesWhatHappensInGames) {
  EXPECT_TRUE(proves_dead(at("8/8/4k3/8/8/3NK3/8/8 w - -")));
  // Locked pawns, without and with bishops.
  EXPECT_TRUE(proves_dead(at("8/4k3/8/p1p1p1p1/P1P1P1P1/8/4K3/8 w - -")));
  EXPECT_TRUE(proves_dead(at("3b4/4k3/8/p1p1p1p1/P1P1P1P1/8/4K3/3B4 w - -")));
  // The only move takes the last piece, stalemates or mates.
  EXPECT_TRUE(proves_dead(at("7k/6Q1/8/8/8/8/8/K7 b - -")));
  EXPECT_TRUE(proves_dead(at("6Rk/7p/8/8/8/p7/P1q5/K7 b - -")));
  const Position must_mate = at("1r4rk/K4Npp/7r/8/8/8/P7/5r2 b - -");
  EXPECT_TRUE(proves_unwinnable(must_mate, white));
  EXPECT_FALSE(proves_unwinnable(must_mate, black));
  EXPECT_FALSE(proves_unwinnable(Position::start(), white));
}

TEST(Blockade, KnowsThatAKingWithTwoSquaresMustKeepMoving) {
  // Taking g2 or h5 stalemates, and Black's king cannot guard h3 just as White's leaves it.
  const Position position = at("3b4/8/k6p/5p1P/5p2/5PpK/6P1/8 b - -");
  EXPECT_TRUE(is_shut_out(position, white));
  EXPECT_TRUE(is_shut_out(position, black));
}

TEST(Property, KeysKeepAllThatDecidesTheMoves) {
  std::mt19937 random(1);
  for (int game = 0; game < 200; ++game) {
    const auto line = random_line(random, Position::chess960_start(static_cast<int>(random() % 960)), 120);
    Position position = line.start;
    for (const Move move : line.moves) {
      position.play(move);
      ASSERT_TRUE(Key{position}.position().repeats(position)) << to_fen(position);
    }
  }
}

TEST(Property, MatingLinesReplayToMate) {
  std::mt19937 random(2);
  int mates = 0;
  for (int game = 0; game < 300; ++game) {
    const Position start = Position::chess960_start(static_cast<int>(random() % 960));
    const Position position = random_line(random, start, random() % 300).end;
    for (const Color side : {white, black}) mates += checked_answer(position, side, 20'000) == Answer::yes;
  }
  EXPECT_GT(mates, 450);
}

TEST(Property, NoPositionBeforeAMateIsUnwinnableForTheWinner) {
  std::mt19937 random(3);
  int mates = 0;
  for (int game = 0; game < 4000; ++game) {
    const Position start =
        game % 4 == 0 ? Position::chess960_start(static_cast<int>(random() % 960)) : random_blockade(random);
    const auto line = random_line(random, start, 400);
    if (!is_checkmate(line.end)) continue;
    ++mates;
    const Color winner = ~line.end.turn();
    Position position = start;
    for (const Move move : line.moves) {
      position.play(move);
      ASSERT_FALSE(is_shut_out(position, winner) || proves_unwinnable(position, winner)) << to_fen(position);
    }
  }
  EXPECT_GT(mates, 200);
}

TEST(Property, AgreesWithExhaustiveSearchOnBlockedPositions) {
  std::mt19937 random(4);
  int confirmed = 0;
  for (int round = 0; round < 600; ++round) {
    const Position position = random_blockade(random);
    const auto side = static_cast<Color>(round % 2);
    const bool proved = is_shut_out(position, side) || proves_unwinnable(position, side);
    const Answer truth = exhaustive_answer(position, side, proved ? 20'000 : 2'000);
    if (truth == Answer::undecided) continue;
    ASSERT_FALSE(proved && truth == Answer::yes) << to_fen(position);
    ASSERT_EQ(checked_answer(position, side), truth) << to_fen(position);
    confirmed += proved;
  }
  EXPECT_GT(confirmed, 50);
}

}  // namespace
}  // namespace pgnkit::winnable
