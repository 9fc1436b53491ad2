#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>

#include "check/check.h"
#include "convert/convert.h"
#include "pgn/hostile_text.h"

namespace pgnkit::archive {
namespace {

class Chunking : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path_); }

  void use(const std::string& text) const { std::ofstream(path_, std::ios::binary) << text; }

  Reading reading(unsigned threads, std::size_t block_bytes, std::string& output) const {
    Reading result;
    result.settings.inputs = {path_};
    result.settings.threads = threads;
    result.settings.block_bytes = block_bytes;
    result.settings.on_failure = [&output](std::string_view /*source*/, std::string_view cause) {
      output += cause;
    };
    return result;
  }

  /// pgn-check's report and summary, then pgn-convert's records.
  std::string outputs(unsigned threads, std::size_t block_bytes) const {
    std::string output;
    const auto write = [&output](std::string_view text) { output += text; };
    check::Options options;
    options.draws = true;
    text::Buffer summary;
    check::write_summary_as_json(summary,
                                 check::check_games(reading(threads, block_bytes, output), options, write));
    convert::convert_games(reading(threads, block_bytes, output), {}, {write, {}});
    return output.append(summary.view());
  }

 private:
  std::string path_ = testing::TempDir() + "pgnkit-chunking-" + std::to_string(getpid());
};

constexpr std::size_t one_block = std::size_t{64} << 20;

TEST_F(Chunking, LeavesTheOutputTheSameForAnyThreadsAndBlockSize) {
  std::mt19937 random(6);
  for (int round = 0; round < 6; ++round) {
    use("A title\n\n" + pgn::testing::hostile_text(random, 150));
    const std::string whole = outputs(1, one_block);
    ASSERT_NE(whole.find("unclosed-comment"), std::string::npos);
    for (const std::size_t block_bytes : {1 + round, 61, 1000, 9000}) {
      ASSERT_TRUE(outputs(1 + random() % 5, block_bytes) == whole)
          << "round " << round << ", blocks of " << block_bytes;
    }
  }
}

TEST_F(Chunking, CutsAFileThatHasNoAnchorOrEvenLineEnd) {
  std::string text;
  for (int game = 0; text.size() < 1'300'000; ++game)
    text += "[White \"é" + std::to_string(game) + "\"] 1. e4 e5 2. Ke3 * ";
  use(text);
  EXPECT_TRUE(outputs(3, 50'000) == outputs(1, one_block));
}

TEST_F(Chunking, SkipsAnOversizedGameInTheSameWay) {
  for (const std::size_t size :
       {pgn::max_game_bytes - 100, pgn::max_game_bytes + 100, pgn::max_game_bytes + 900'000}) {
    std::string comment;
    while (comment.size() < size) comment += "word word word\r\n";
    use("[Event \"Long\"]\n\n1. e4 {" + comment + "} *\n\n[Event \"Next\"]\n\n1. e5 *\n");
    const std::string whole = outputs(1, one_block);
    EXPECT_EQ(whole.find("limit-exceeded") != std::string::npos, size > pgn::max_game_bytes);
    EXPECT_NE(whole.find("no white pawn can reach e5"), std::string::npos);
    EXPECT_TRUE(outputs(2, 100'001) == whole) << size;
  }
}

}  // namespace
}  // namespace pgnkit::archive
