#include <gtest/gtest.h>

#include "archive/archive.h"
#include "io/scratch.h"
#include "pgn/hostile_text.h"

namespace pgnkit::archive {
namespace {

/// Notes where each game lies and how it was read, and keeps every byte.
class Witness final : public GameSink {
 public:
  explicit Witness(std::string& account) : account_(account) {}

  void add(record::Record& record) override {
    const pgn::Game& game = record.game();
    part_.append(game.text())
        .append("<" + std::to_string(record.byte_offset()) + " " + std::to_string(game.tags.size()) +
                (game.oversized ? " oversized" : ""));
    for (const pgn::Token& token : game.tokens) part_ += static_cast<char>('a' + token.kind);
    part_ += '>';
  }
  void add_leftover(const batch::Chunk& /*chunk*/, std::string_view text) override { leftover_ = text; }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override {
    account_ += std::exchange(part_, {});
    account_ += std::exchange(leftover_, {});
    return batch::Flow::go_on;
  }

 private:
  std::string& account_;
  std::string part_;
  std::string_view leftover_;
};

class Sharding : public testing::Scratch {
 protected:
  static void use(const std::string& stored) { put("games", stored); }

  std::string account(std::uint32_t count) {
    std::string all;
    Reading reading;
    reading.settings.inputs = {"games"};
    reading.settings.threads = 1;
    reading.settings.on_failure = [&](std::string_view /*source*/, std::string_view cause) { all += cause; };
    busy_shards = 0;
    for (std::uint32_t index = 1; index <= count; ++index) {
      reading.settings.shard = {index, count};
      const std::size_t before = all.size();
      read_games(reading, [&] { return std::make_unique<Witness>(all); });
      busy_shards += static_cast<std::uint32_t>(all.size() > before);
    }
    return all;
  }

  std::uint32_t busy_shards = 0;
};

std::string repeated(std::string_view text, std::size_t bytes) {
  std::string all;
  while (all.size() < bytes) all += text;
  return all;
}

using pgn::testing::hostile_text;

constexpr std::string_view game = "[Event \"Club\"]\n\n1. e4 e5 *\n\n";

TEST_F(Sharding, ShardsOfHostileTextReadAsTheWholeDoes) {
  std::mt19937 random(8);
  for (int round = 0; round < 12; ++round) {
    use((round % 2 == 0 ? repeated("A long title\n\n", 3000) : "") + hostile_text(random, 120));
    const std::string whole = account(1);
    for (const std::uint32_t count : {2U, 3U, 5U + round, 90U + round}) {
      ASSERT_TRUE(account(count) == whole) << "round " << round << ", " << count << " shards";
      ASSERT_GT(busy_shards, count / 4);
    }
  }
}

TEST_F(Sharding, AShardMayBeASingleByte) {
  std::mt19937 random(9);
  const std::string text = "A title\r\n\r\n" + hostile_text(random, 10);
  use(text);
  EXPECT_TRUE(account(text.size() + 3) == account(1));
}

TEST_F(Sharding, ShardsOfALargeFileOrDumpReadAsTheWholeDoes) {
  std::mt19937 random(10);
  const std::string text = repeated(hostile_text(random, 1500), 3'500'000);
  use(text);
  const std::string whole = account(1);
  for (const std::size_t frame_bytes : {0U, 50'001U, 1'200'000U}) {
    if (frame_bytes != 0) use(pzstd(text, frame_bytes));
    for (const std::uint32_t count : {3U, 17U}) {
      ASSERT_TRUE(account(count) == whole) << "frames of " << frame_bytes << ", " << count << " shards";
      ASSERT_GT(busy_shards, 1);
    }
  }
}

TEST_F(Sharding, AStretchWithoutAnchorsStaysWithItsOwner) {
  const std::string games = repeated(game, 300'000);
  const std::string text = games + repeated("[White \"A\"] 1. e4 e5 * ", 2'500'000) + "\n\n" + games + games;
  use(text);
  const std::string whole = account(1);
  EXPECT_TRUE(account(13) == whole);
  use(pzstd(text, 100'000));
  EXPECT_TRUE(account(13) == whole);
}

TEST_F(Sharding, AnOversizedGameIsReportedOnceAndCostsNoOther) {
  const std::string games = repeated(game, 1000);
  use(games + "[Event \"Long\"]\n\n1. e4 {" + repeated("word word\n", pgn::max_game_bytes + 900'000) +
      "} *\n\n" + games);
  // Where the game's text gives way to overflow depends on the chunks.
  const auto from_overflow = [](const std::string& all) { return all.substr(all.rfind("word")); };
  const std::string whole = account(1);
  const std::string shards = account(4);
  EXPECT_EQ(shards.size(), whole.size());
  EXPECT_EQ(from_overflow(shards), from_overflow(whole));
  EXPECT_NE(shards.find(" oversized"), std::string::npos);
}

TEST_F(Sharding, AFileThatIsNotPgnIsRefusedByOneShard) {
  for (const std::string& text : {"<html>\n\n" + repeated(game, 5000), repeated("name,rating\n", 5000)}) {
    for (const std::string& stored : {text, pzstd(text, 500)}) {
      use(stored);
      const std::string whole = account(1);
      EXPECT_TRUE(whole.starts_with("this is not PGN"));
      EXPECT_EQ(account(4), whole);
    }
  }
}

}  // namespace
}  // namespace pgnkit::archive
