#include <algorithm>

#include <gtest/gtest.h>

#include "chess/explain.h"
#include "chess/support.h"
#include "chess/uci.h"

namespace pgnkit::chess::testing {
namespace {

std::string standard_spelling(const Position& position, std::string_view text) {
  const auto san = parse_san(text);
  const auto move = san ? resolve(position, *san) : std::nullopt;
  return move ? to_string(to_san(position, *move)) : san ? "illegal" : "no move";
}

TEST(San, ReadsOtherSpellings) {
  const Position position = at("1n2k3/P7/8/3p4/4P3/8/8/R3KBNR w Q - 0 1");
  for (const auto& [text, standard] : std::vector<std::pair<std::string, std::string>>{
           {"ed5", "exd5"},       {"e4xd5", "exd5"}, {"e:d5", "exd5"},   {"ed5:", "exd5"},
           {"Pe5", "e5"},         {"E4-E5", "e5"},   {"g1f3", "Nf3"},    {"Ng1-f3", "Nf3"},
           {"nf3", "Nf3"},        {"NF3", "Nf3"},    {"bb5", "Bb5+"},    {"Bb5++", "Bb5+"},
           {"0-0-0", "O-O-O"},    {"OOO", "O-O-O"},  {"o-o-o", "O-O-O"}, {"e1c1", "O-O-O"},
           {"e1a1", "O-O-O"},     {"a8Q", "a8=Q"},   {"a7a8q", "a8=Q"},  {"a8(N)", "a8=N"},
           {"axb8/R", "axb8=R+"}, {"Z0", "--"},      {"O-O", "illegal"}, {"a8", "illegal"},
           {"Ke1-c1", "O-O-O"}}) {
    EXPECT_EQ(standard_spelling(position, text), standard) << text;
  }
}

TEST(San, NeverTakesAForeignPieceForAPawn) {
  for (const char* text : {"Sf3", "Cf3", "Dd4", "Fc4", "Ac4", "Dxe5", "C1f3", "dd4", "Te1"}) {
    EXPECT_FALSE(parse_san(text)) << text;
  }
}

TEST(Notation, RoundTripsEveryLegalMoveAndAcceptsNoOther) {
  std::mt19937 random(2);
  for (int game = 0; game < 300; ++game) {
    const Position start = game % 2 == 0 ? Position::start() : Position::chess960_start(game * 3);
    const Position position = random_line(random, start, random() % 150).end;
    const std::string fen = to_fen(position);
    const FenReading reading = read_fen(fen, Variant::chess960);
    ASSERT_TRUE(reading.flaws.empty() && reading.position->repeats(position)) << fen;

    const MoveList moves = legal_moves(position);
    for (const Move move : moves) {
      ASSERT_EQ(resolve(position, parse_san(to_string(to_san(position, move))).value()), move) << fen;
      ASSERT_EQ(parse_uci(position, to_uci(move, Variant::chess960)), move) << fen;
    }
    for (const Square from : position.us()) {
      for (const Square to : Bitboard::all()) {
        const San san = parse_san(name(from) + name(to) + (random() % 8 == 0 ? "q" : "")).value_or(San{});
        const auto move = resolve(position, san);
        ASSERT_TRUE(move ? std::ranges::count(moves, *move) == 1 : !explain(position, san).message.empty())
            << fen;
      }
    }
  }
}

TEST(Uci, WritesCastlingAsTheVariantWantsIt) {
  const Move castling = played("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O").moves.back();
  EXPECT_EQ(to_uci(castling), "e1g1");
  EXPECT_EQ(to_uci(castling, Variant::chess960), "e1h1");
}

TEST(Explain, SpeaksInAPlayersWords) {
  const auto why = [](const std::string& before, std::string_view san) {
    const Line line = played(before);
    const Explanation explanation = explain(line.end, parse_san(san).value(), line.moves);
    return std::string(explanation.reason) + ": " + explanation.message + "; " + explanation.remedy;
  };
  EXPECT_EQ(why("e4 e5 Nf3 Nc6 Bb5 d6 d3", "Nd4"),
            "pinned: the knight on c6 is pinned by the bishop on b5; ");
  EXPECT_EQ(why("e4 c5", "Ne5"), "no-such-piece: no white knight can reach e5; ");
  EXPECT_EQ(why("", "Bc4"), "path-blocked: the bishop on f1 is blocked by the pawn on e2; ");
  EXPECT_EQ(why("d4 d5 Nf3 Nf6", "Nd2"),
            "ambiguous: the knight on b1 and the knight on f3 can both reach d2; write Nbd2 or Nfd2");
}

TEST(Fen, PointsAtTheFlaw) {
  const auto flaw = [](std::string_view fen) {
    const Flaw first = read_fen(fen).flaws.at(0);
    return std::string(first.reason) + " at " + std::to_string(first.byte_offset);
  };
  EXPECT_EQ(flaw("4k3/8/8/8/8/8/7/4K3 w - - 0 1"), "placement at 14");
  EXPECT_EQ(flaw("4k3/8/8/8/8/8/8/4K2P w - - 0 1"), "pawn-on-back-rank at 19");
  EXPECT_EQ(flaw("4k3/8/8/8/8/8/8/4K3 w K - 0 1"), "castling-rights at 22");
  EXPECT_EQ(flaw("4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1"), "impossible-check at 7");
}

TEST(Fen, NamesAnInnerCastlingRookByItsFile) {
  EXPECT_EQ(to_fen(at("r3k3/8/8/8/8/8/8/4K1RR w Ga - 0 1")), "r3k3/8/8/8/8/8/8/4K1RR w Gq - 0 1");
}

}  // namespace
}  // namespace pgnkit::chess::testing
