#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "chess/placement.h"
#include "chess/support.h"
#include "positions/check.h"

namespace pgnkit::positions {
namespace {

using chess::Position;

/// The FEN of a random game's position, with up to two characters changed, added or dropped.
std::string mutated_fen(std::mt19937& random) {
  constexpr std::string_view signs = "pPkKqQrRnb12345678////09  -;wae\t\xE9";
  std::string fen = chess::to_fen(chess::testing::random_line(random, Position::start(), random() % 80).end);
  for (unsigned edits = random() % 3; edits > 0; --edits)
    fen.replace(random() % fen.size(), random() % 2, random() % 2, signs[random() % signs.size()]);
  return fen;
}

/// The plain twin of `read_placement`.
std::optional<chess::Board> drawn_board(std::string_view text) {
  std::string cells;
  bool after_digit = false;
  for (const char sign : text) {
    const bool digit = chess::is_rank_digit(sign);
    if (digit ? after_digit : sign != '/' && chess::role_of_letter(sign) == chess::no_role)
      return std::nullopt;
    cells.append(digit ? sign - '0' : 1, digit ? '.' : sign);
    after_digit = digit;
  }
  if (cells.size() != 71) return std::nullopt;
  chess::Board board;
  for (int i = 0; i < 71; ++i) {
    if ((cells[i] == '/') != (i % 9 == 8)) return std::nullopt;
    if (const chess::Role role = chess::role_of_letter(cells[i]); role != chess::no_role)
      board.put(chess::square_at(i % 9, 7 - i / 9), cells[i] >= 'a' ? chess::black : chess::white, role);
  }
  return board;
}

TEST(Placement, IsReadAsItWouldBeDrawn) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 4000; ++i) {
    const std::string fen = mutated_fen(random);
    const std::string text = fen.substr(0, fen.find(' '));
    chess::Board board;
    const std::optional<chess::Board> wanted = drawn_board(text);
    ASSERT_EQ(chess::read_placement(text, board), wanted.has_value()) << text;
    ASSERT_TRUE(board == wanted.value_or(chess::Board{})) << text;
    accepted += static_cast<int>(wanted.has_value());
  }
  EXPECT_GT(accepted, 1000);
  EXPECT_LT(accepted, 3000);
}

TEST(Placement, NeedsEachSlashInItsPlace) {
  for (const std::string_view text : {"", "8/8/8/8/8/8/8/8/", "/8/8/8/8/8/8/88", "8//88/8/8/8/8/8",
                                      "P3P5//P5/8/8/8/8/8/8", "8/8/8/8/8/8/8/8/8/8/8/8/8/8/8/8/8/8"}) {
    chess::Board board;
    EXPECT_FALSE(chess::read_placement(text, board)) << text;
  }
}

TEST(Fen, TheQuickWayAgreesWithTheFullParser) {
  const auto facts = [](const chess::LeadingFen& fen, std::size_t indent) {
    const std::optional<Position>& position = fen.reading.position;
    std::string words =
        position ? chess::to_fen(*position) + std::to_string(position->passed_square().bits()) : "none";
    for (const chess::Flaw& flaw : fen.reading.flaws) {
      if (flaw.reason != "spacing") words += " " + flaw.message;
    }
    return words +
           (position ? " " + std::to_string(fen.fields) + " " + std::to_string(fen.length - indent) : "");
  };
  std::mt19937 random(2);
  for (int i = 0; i < 4000; ++i) {
    std::string text = mutated_fen(random);
    if (i % 2 == 0) text.resize(text.size() - random() % 10);
    if (i % 3 == 0) text += " bm e4;";
    // An indented FEN never takes the quick way.
    ASSERT_EQ(facts(chess::read_leading_fen(text, chess::Variant::standard), 0),
              facts(chess::read_leading_fen(" " + text, chess::Variant::standard), 1))
        << text;
  }
}

TEST(Check, ReadsTheSameWhereverTheInputIsCut) {
  std::mt19937 random(3);
  const std::string path = ::testing::TempDir() + "positions-" + std::to_string(getpid()) + ".fen";
  constexpr int lines = 400;
  {
    std::ofstream file(path, std::ios::binary);
    for (int i = 1; i <= lines; ++i) {
      file << (i % 100 == 0 ? std::string(longest_line * (1 + i / 300) + i / 200, 'x') : mutated_fen(random));
      if (i < lines) file << std::array{"\n", "\r\n", "\r"}[random() % 3];
    }
  }
  const auto report = [&](std::size_t block_bytes, unsigned threads) {
    batch::Settings settings;
    settings.inputs = {path};
    settings.block_bytes = block_bytes;
    settings.threads = threads;
    Options options;
    options.format = Format::ndjson;
    options.every_line = true;
    std::string text;
    const Summary summary =
        check_lines(settings, options, {[&](std::string_view part) { text += part; }, {}});
    EXPECT_EQ(summary.counts.valid + summary.counts.faulty, lines);
    EXPECT_EQ(summary.findings.at({replay::Severity::error, "limit-exceeded", "line-length"}), 3);
    return text;
  };
  const std::string whole = report(1 << 20, 1);
  for (const std::size_t block_bytes : {61, 1000, 65536})
    EXPECT_TRUE(report(block_bytes, 3) == whole) << block_bytes;
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace pgnkit::positions
