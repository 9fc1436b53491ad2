#include <sys/stat.h>

#include <atomic>
#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "archive/seams.h"
#include "batch/pipeline.h"
#include "io/pzstd.h"
#include "io/scratch.h"

namespace pgnkit::batch {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::size_t mib = std::size_t{1} << 20;

class LineCutter final : public Cutter {
  Cut cut(std::string_view pending, bool at_end) override {
    return {at_end ? pending.size() : pending.rfind('\n') + 1};
  }
};

class MemoryFile final : public io::RemoteFile {
 public:
  explicit MemoryFile(std::string bytes) : bytes_(std::move(bytes)) {}

  std::uint64_t size() const override { return bytes_.size(); }
  std::span<const std::uint64_t> frame_offsets() const override { return frames; }
  std::size_t read_at(std::uint64_t byte_offset, std::span<char> out) const override {
    const std::size_t request = requests++;
    if (before_read) before_read(request);
    bytes_read += out.size();
    return bytes_.copy(out.data(), out.size(), byte_offset);
  }

  std::vector<std::uint64_t> frames;
  std::function<void(std::size_t request)> before_read;
  mutable std::atomic<std::size_t> requests = 0;
  mutable std::atomic<std::size_t> bytes_read = 0;

 private:
  std::string bytes_;
};

using OnMerge = std::function<void(const Chunk&)>;

class Copier final : public Worker {
 public:
  Copier(const OnMerge& on_merge, std::string& copy) : on_merge_(on_merge), copy_(copy) {}

 private:
  Tally scan(const Chunk& /*chunk*/) override { return {}; }
  void process(const Chunk& /*chunk*/) override {}
  Flow merge(const Chunk& chunk) override {
    copy_ += chunk.text;
    on_merge_(chunk);
    return Flow::go_on;
  }

  const OnMerge& on_merge_;
  std::string& copy_;
};

/// A job that copies its inputs.
class Shards : public testing::Scratch {
 protected:
  Shards() {
    settings.threads = 3;
    settings.block_bytes = 20'000;
    settings.on_failure = [this](std::string_view source, std::string_view cause) {
      failures.push_back(std::string(source).append(": ").append(cause));
    };
  }

  void add(const std::string& name, std::string_view bytes) {
    put(name, bytes);
    settings.inputs.push_back(name);
  }

  MemoryFile& only_remote(std::string bytes) {
    const auto file = std::make_shared<MemoryFile>(std::move(bytes));
    settings.inputs = {"remote"};
    settings.remote = {{"remote", file}};
    return *file;
  }

  std::size_t go() {
    return run({{".txt"},
                [] { return std::make_unique<LineCutter>(); },
                [this] { return std::make_unique<Copier>(on_merge, copy); },
                archive::line_seams()},
               settings);
  }

  void go_in_shards(std::uint32_t count) {
    copy.clear();
    failures.clear();
    for (settings.shard = {1, count}; settings.shard.index <= count; ++settings.shard.index) go();
  }

  Settings settings;
  OnMerge on_merge = [](const Chunk&) {};
  std::string copy;
  std::vector<std::string> failures;
  const std::string text = lines(300'000);
};

using Cancelling = Shards;

TEST_F(Cancelling, WorksWhileAPipeIsSilent) {
  add("a", "fine\n");
  settings.inputs.emplace_back("pipe");
  ASSERT_EQ(mkfifo(settings.inputs.back().c_str(), 0600), 0);
  std::stop_source cancel;
  settings.cancel = cancel.get_token();
  const std::jthread other([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    cancel.request_stop();
  });
  EXPECT_THROW(go(), Cancelled);
  EXPECT_THAT(failures, ElementsAre());
}

TEST_F(Shards, HoldEachByteOnceAtItsTrueOffset) {
  add("plain", text);
  add("empty", "");
  add("stream", piped_through("gzip", text));
  add("frames", pzstd(text, 7001));
  add("frames-then-zstd",
      pzstd(text.substr(0, 100'000), 10'000) + piped_through("zstd", text.substr(100'000)));
  add("gzip-in-frames", pzstd(piped_through("gzip", text), 10'000));
  on_merge = [&](const Chunk& chunk) {
    EXPECT_TRUE(text.substr(chunk.byte_offset, chunk.text.size()) == chunk.text) << chunk.source;
  };
  for (const std::uint32_t count : {1U, 2U, 3U, 7U, 20U, 301U}) {
    go_in_shards(count);
    EXPECT_THAT(failures, ElementsAre());
    EXPECT_TRUE(copy == text + text + text + text + text) << count;
  }
}

TEST_F(Shards, AShardsProgressEndsAtItsTotal) {
  add("plain", text);
  add("frames", pzstd(text, 7001));
  std::pair<std::uint64_t, std::uint64_t> last;
  settings.on_progress = [&](std::uint64_t done, std::uint64_t total) { last = {done, total}; };
  for (settings.shard = {1, 4}; settings.shard.index <= 4; ++settings.shard.index) {
    go();
    EXPECT_EQ(last.first, last.second);
    EXPECT_THAT(last.second, ::testing::AllOf(::testing::Gt(100'000), ::testing::Lt(125'000)));
  }
}

TEST_F(Shards, OfJoinedDumpsSaySo) {
  add("joined", pzstd(text, 7001) + pzstd(text, 7001));
  go_in_shards(1);
  EXPECT_TRUE(copy == text + text && failures.empty());
  go_in_shards(5);
  EXPECT_THAT(failures, ElementsAre(HasSubstr("dumps are joined")));
}

TEST_F(Shards, OfATruncatedDumpGiveWhatTheWholeDoes) {
  const std::string stored = pzstd(text, 7001);
  add("cut", stored.substr(0, stored.size() - 5000));
  go_in_shards(1);
  const auto whole = std::pair{copy, failures};
  go_in_shards(5);
  EXPECT_TRUE(std::pair(copy, failures) == whole);
}

TEST_F(Shards, AShardOfARemoteFileMakesFewRequestsNearItsShare) {
  const std::string large = lines(48 * mib);
  settings.shard = {3, 4};
  const MemoryFile& plain = only_remote(large);
  go();
  EXPECT_NEAR(static_cast<double>(copy.size()), 12 * mib, 1000);
  EXPECT_LE(plain.requests, 4);
  EXPECT_LT(plain.bytes_read, 17 * mib);

  MemoryFile& dump = only_remote(pzstd(large, 4 * mib));
  dump.frames =
      io::pzstd_frame_offsets(io::InputFile(io::list_inputs(settings.inputs, {}, settings.remote)[0]));
  dump.requests = dump.bytes_read = 0;
  go();
  EXPECT_LE(dump.requests, 9);
  EXPECT_LT(dump.bytes_read, dump.size() / 4 + 10 * mib);
}

TEST_F(Shards, AFailedRequestIsReportedUnlessItCostsNothing) {
  for (const std::string& stored : {text, pzstd(text, 30'000)}) {
    MemoryFile& file = only_remote(stored);
    settings.threads = 1;
    go_in_shards(3);
    for (std::size_t failing = file.requests; failing-- > 0;) {
      file.requests = 0;
      file.before_read = [=](std::size_t request) {
        if (request == failing) throw std::runtime_error("timed out");
      };
      go_in_shards(3);
      if (copy != text) {
        ASSERT_THAT(failures, ElementsAre(HasSubstr("timed out"))) << failing;
      }
      ASSERT_LE(copy.size(), text.size()) << failing;
    }
  }
}

}  // namespace
}  // namespace pgnkit::batch
