#include "batch/pipeline.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <thread>

#include "batch/cores.h"
#include "batch/large_buffer.h"
#include "batch/progress.h"
#include "io/descriptor.h"
#include "io/error.h"
#include "io/scratch.h"

namespace pgnkit::batch {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::size_t longest_line = 500'000;

void expect_padded(std::string_view text) {
  const char* end = text.data() + text.size();
  EXPECT_EQ(std::count(end, end + padding, '\0'), static_cast<std::ptrdiff_t>(padding));
}

/// A record is a line. Of one that is too long, the rest comes as overflow.
class LineCutter final : public Cutter {
 public:
  Cut cut(std::string_view pending, bool at_end) override {
    expect_padded(pending);
    if (pending.starts_with("uncuttable")) throw Refusal("the cutter refuses");
    if (overflowing_) {
      const std::size_t size = pending.find('\n') + 1;
      overflowing_ = size == 0;
      return {overflowing_ ? pending.size() : size, true};
    }
    const std::size_t size = at_end ? pending.size() : pending.rfind('\n') + 1;
    overflowing_ = size == 0 && pending.size() > longest_line;
    return {overflowing_ ? pending.size() : size};
  }

 private:
  bool overflowing_ = false;
};

struct Transcript {
  std::map<std::string, std::string> texts;
  std::vector<std::string> events;  ///< "a.pgn ends", "a.pgn breaks", "a.pgn: cause"
  std::vector<std::pair<std::size_t, bool>> cuts;
  std::size_t failures = 0;

  bool operator==(const Transcript&) const = default;
};

class Pipeline : public testing::Scratch {
 protected:
  Transcript read(std::vector<std::string> inputs, unsigned threads, std::size_t block_bytes = 4096) {
    transcript = {};
    settings.inputs = std::move(inputs);
    settings.threads = threads;
    settings.block_bytes = block_bytes;
    settings.on_failure = [&](std::string_view source, std::string_view cause) {
      transcript.events.push_back(std::string(source).append(": ").append(cause));
    };
    Job job;
    job.extensions = {".pgn"};
    job.make_cutter = [] { return std::make_unique<LineCutter>(); };
    job.make_worker = [this] { return std::make_unique<Recorder>(*this); };
    transcript.failures = run(job, settings);
    return transcript;
  }

  /// Also checks that the thread count changes nothing, not even the cuts.
  Transcript read_alike(const std::vector<std::string>& inputs, std::size_t block_bytes = 4096) {
    Transcript serial = read(inputs, 1, block_bytes);
    for (const unsigned threads : {2U, 5U}) {
      EXPECT_TRUE(read(inputs, threads, block_bytes) == serial) << threads << " threads, " << block_bytes;
    }
    return serial;
  }

  Settings settings;
  Transcript transcript;
  std::function<void(const Chunk&)> on_process = [](const Chunk&) {};
  std::function<Flow(const Chunk&)> on_merge = [](const Chunk&) { return Flow::go_on; };

 private:
  class Recorder final : public Worker {
   public:
    explicit Recorder(Pipeline& test) : test_(test) {}

    Tally scan(const Chunk& chunk) override {
      expect_padded(chunk.text);
      if (chunk.text.find("unscannable") != std::string_view::npos) throw Refusal("the scan refuses");
      // Counting bytes as records lets the merge check the sums against the offset.
      return {chunk.text.size(), static_cast<std::uint64_t>(std::ranges::count(chunk.text, '\n')),
              chunk.text.size() - (chunk.text.rfind('\n') + 1)};
    }

    void process(const Chunk& chunk) override {
      EXPECT_FALSE(std::exchange(unmerged_, true));
      before_ = chunk.before;
      test_.on_process(chunk);
    }

    Flow merge(const Chunk& chunk) override {
      unmerged_ = false;
      const std::string source(chunk.source);
      std::string& text = test_.transcript.texts[source];
      EXPECT_EQ(chunk.byte_offset, text.size());
      EXPECT_EQ(before_.records, text.size());
      EXPECT_EQ(before_.columns, text.size() - (text.rfind('\n') + 1));
      if (chunk.last) {
        EXPECT_EQ(before_.line_ends, static_cast<std::uint64_t>(std::ranges::count(text, '\n')));
        test_.transcript.events.push_back(source + (chunk.broken ? " breaks" : " ends"));
      }
      text += chunk.text;
      test_.transcript.cuts.emplace_back(chunk.text.size(), chunk.overflow);
      return test_.on_merge(chunk);
    }

   private:
    Pipeline& test_;
    Tally before_;
    bool unmerged_ = false;
  };
};

TEST_F(Pipeline, GivesTheSameTextForAnyThreadsAndBlockSize) {
  const std::string text = lines(3000) + "no line end";
  put("a.pgn", text);
  put("empty.pgn", "");
  put("b.gz", piped_through("gzip", text));
  put("c.zst", pzstd(text, 700));
  put("d.zst", pzstd(text.substr(0, 1000), 500) + piped_through("zstd", text.substr(1000)));
  shell("zip -q e.zip a.pgn empty.pgn && tar cf f.tar a.pgn");
  put("f.tar.zst", pzstd(get("f.tar"), 4000));
  for (const std::size_t block_bytes : {std::size_t{1}, std::size_t{7}, text.size(), std::size_t{1} << 18U}) {
    const Transcript got = read_alike(
        {"a.pgn", "empty.pgn", "nope", "b.gz", "c.zst", "d.zst", "e.zip", "f.tar.zst"}, block_bytes);
    EXPECT_THAT(got.events, ElementsAre("a.pgn ends", "empty.pgn ends", "nope: No such file or directory",
                                        "b.gz ends", "c.zst ends", "d.zst ends", "e.zip/a.pgn ends",
                                        "e.zip/empty.pgn ends", "f.tar.zst/a.pgn ends"));
    EXPECT_EQ(got.failures, 1U);
    for (const auto& [name, bytes] : got.texts)
      EXPECT_EQ(bytes, name.ends_with("empty.pgn") ? "" : text) << name;
  }
}

TEST_F(Pipeline, CarriesLongRecordsAndCutsTwiceAtTheEnd) {
  const std::string text = "a\n" + std::string(400'000, 'b') + '\n' + std::string(700'000, 'c') + "\nd\n";
  put("a.pgn", text);
  for (const std::size_t block_bytes : {30'000U, 200'000U, 350'000U}) {
    const Transcript got = read_alike({"a.pgn"}, block_bytes);
    EXPECT_TRUE(got.texts.at("a.pgn") == text);
    EXPECT_THAT(got.events, ElementsAre("a.pgn ends"));
    EXPECT_TRUE(got.cuts.end()[-2].second);
    EXPECT_EQ(got.cuts.back(), std::pair(std::size_t{2}, false));
  }
}

TEST_F(Pipeline, SavesWhatPrecedesDamageInAPzstdFile) {
  const std::string text = lines(1'200'000);
  const std::string stored = pzstd(text, 400'000);
  const std::size_t at = stored.size() * 6 / 10;
  put("cut.zst", stored.substr(0, at));
  put("bad.zst", std::string(stored).replace(at, 3000, 3000, '\xFF'));
  put("good.zst", stored);
  const Transcript got = read_alike({"cut.zst", "bad.zst", "good.zst"});
  EXPECT_THAT(got.events,
              ElementsAre("cut.zst breaks", "cut.zst: zstd data is truncated at byte " + std::to_string(at),
                          "bad.zst breaks", HasSubstr("zstd data is corrupt"), "good.zst ends"));
  const std::string two_blocks_into_second_frame = text.substr(0, 400'000 + 2 * 128 * 1024);
  EXPECT_TRUE(got.texts.at("cut.zst") == two_blocks_into_second_frame);
  EXPECT_TRUE(got.texts.at("bad.zst").starts_with(two_blocks_into_second_frame));
  EXPECT_TRUE(got.texts.at("good.zst") == text);
}

TEST_F(Pipeline, StreamsAFrameTooLargeToDecodeAtOnce) {
  std::string large = lines(4096);
  while (large.size() <= LargeBuffer::capacity) large += large;
  put("a.zst", pzstd_frame("a\n") + pzstd_frame(large) + pzstd_frame("z\n"));
  const Transcript got = read({"a.zst"}, 2, std::size_t{1} << 18U);
  EXPECT_THAT(got.events, ElementsAre("a.zst ends"));
  EXPECT_TRUE(got.texts.at("a.zst") == "a\n" + large + "z\n");
}

TEST_F(Pipeline, ARefusalCostsOnlyTheRestOfItsSource) {
  const std::string head = lines(20'000);
  const std::string text = head + "unscannable\n" + lines(500'000);
  put("a.pgn", text);
  put("b.pgn", "uncuttable\n" + head);
  put("c.zst", pzstd(text, 100'000));
  put("d.gz", piped_through("gzip", text).substr(0, 100'000));
  put("ok.pgn", "ok\n");
  shell("tar cf e.tar a.pgn ok.pgn");
  const Transcript got = read_alike({"a.pgn", "b.pgn", "c.zst", "d.gz", "e.tar"});
  EXPECT_THAT(got.events,
              ElementsAre("a.pgn: the scan refuses", "b.pgn: the cutter refuses", "c.zst: the scan refuses",
                          "d.gz: the scan refuses", "e.tar/a.pgn: the scan refuses", "e.tar/ok.pgn ends"));
  EXPECT_EQ(got.failures, 5U);
  EXPECT_EQ(got.texts.at("a.pgn"), head.substr(0, head.rfind('\n', 4 * 4096 - 1) + 1));

  std::atomic<int> processed = 0;
  on_process = [&](const Chunk&) { ++processed; };
  read({"a.pgn"}, 2);
  EXPECT_LE(processed, 8);
}

TEST_F(Pipeline, DamageInARefusedMemberIsStillTold) {
  put("a.pgn", "unscannable\n" + lines(500'000));
  shell("tar cf a.tar a.pgn");
  std::filesystem::resize_file("a.tar", 400'000);
  const Transcript got = read_alike({"a.tar"});
  EXPECT_THAT(got.events, ElementsAre("a.tar/a.pgn: the scan refuses",
                                      "a.tar/a.pgn: tar archive is truncated at byte 400000"));
  EXPECT_EQ(got.failures, 1U);
}

TEST_F(Pipeline, AFileThatShrinksFails) {
  const std::string text = lines(400'000);
  on_merge = [](const Chunk& chunk) {
    if (chunk.byte_offset == 0) std::filesystem::resize_file("a.pgn", 200'000);
    return Flow::go_on;
  };
  for (const unsigned threads : {1U, 3U}) {
    put("a.pgn", text);
    const Transcript got = read({"a.pgn"}, threads);
    EXPECT_THAT(got.events, ElementsAre("a.pgn breaks", HasSubstr("shrank while it was read: byte 200000")));
    EXPECT_TRUE(got.texts.at("a.pgn") == text.substr(0, 200'000));
  }
}

TEST_F(Pipeline, StopMergesNothingMoreAndWaitsForNoPipe) {
  put("a.pgn", "a\n");
  ASSERT_EQ(::mkfifo("silent", 0600), 0);
  on_merge = [](const Chunk&) { return Flow::stop; };
  const Transcript got = read_alike({"a.pgn", "nope", "silent"});
  EXPECT_THAT(got.events, ElementsAre("a.pgn ends"));
  EXPECT_EQ(got.failures, 0U);
}

TEST_F(Pipeline, RethrowsTheFirstExceptionAfterAllThatPrecedesIt) {
  put("a.pgn", std::string(1000, '\n'));
  on_process = [](const Chunk& chunk) {
    if (chunk.byte_offset >= 500) throw std::range_error(std::to_string(chunk.byte_offset));
  };
  for (const unsigned threads : {1U, 4U}) {
    EXPECT_THAT([&] { read({"a.pgn"}, threads, 10); },
                ::testing::ThrowsMessage<std::range_error>(::testing::StrEq("500")));
    EXPECT_EQ(transcript.texts.at("a.pgn").size(), 500U);
  }
}

TEST_F(Pipeline, OpensAFifoOnlyInItsTurn) {
  const std::string text = lines(100'000);
  const std::string stored = pzstd(text, 40'000);
  put("a.pgn", text);
  ASSERT_EQ(::mkfifo("fifo", 0600), 0);
  std::jthread writer;
  on_merge = [&](const Chunk&) {
    if (writer.joinable()) return Flow::go_on;
    // Without blocking, a FIFO opens for writing only if it has a reader.
    EXPECT_FALSE(io::Descriptor(::open("fifo", O_WRONLY | O_NONBLOCK)));
    writer = std::jthread([&] { put("fifo", stored); });
    return Flow::go_on;
  };
  settings.on_progress = [](std::uint64_t /*done*/, std::uint64_t total) { EXPECT_EQ(total, 0U); };
  EXPECT_TRUE(read({"a.pgn", "fifo"}, 2).texts.at("fifo") == text);
}

TEST_F(Pipeline, ReadsARedirectedStdinOnceFromWhereItStands) {
  put("a.pgn", "a\nb\n");
  const io::Descriptor saved(::dup(STDIN_FILENO));
  ::dup2(io::Descriptor(::open("a.pgn", O_RDONLY)).get(), STDIN_FILENO);
  EXPECT_EQ(read({"-"}, 2).texts.at("-"), "a\nb\n");
  EXPECT_EQ(read({"-"}, 2).texts.at("-"), "");
  ::lseek(STDIN_FILENO, 2, SEEK_SET);
  EXPECT_EQ(read({"-"}, 2).texts.at("-"), "b\n");
  ::dup2(saved.get(), STDIN_FILENO);
}

TEST_F(Pipeline, TranscodesAfterUnpacking) {
  put("a.zst", pzstd("\xD2\xE0\xEB\xFC\n", 2));
  settings.encoding = "cp1251";
  EXPECT_EQ(read_alike({"a.zst"}).texts.at("a.zst"), "Таль\n");
  settings.encoding = "klingon";
  EXPECT_THROW(read({"nope"}, 1), io::Error);
  EXPECT_THAT(transcript.events, ElementsAre());
}

TEST_F(Pipeline, ProgressRisesToTheStoredSize) {
  const std::string text = lines(200'000);
  put("a.pgn", text);
  put("b.gz", piped_through("gzip", text));
  put("c.zst", pzstd(text, 70'000));
  const std::uint64_t stored = text.size() + get("b.gz").size() + get("c.zst").size();
  std::vector<std::uint64_t> steps;
  settings.on_progress = [&](std::uint64_t done, std::uint64_t total) {
    steps.push_back(done);
    EXPECT_EQ(total, stored);
  };
  read({"a.pgn", "b.gz", "c.zst"}, 2);
  EXPECT_TRUE(std::ranges::is_sorted(steps));
  EXPECT_EQ(steps.front(), 4096U);
  EXPECT_EQ(steps.back(), stored);
}

TEST_F(Pipeline, RunsMoreThreadsThanCoresWhenAsked) {
  const unsigned threads = std::min(usable_cores() + 3, 64U);
  put("a.pgn", std::string(threads, '\n'));
  std::atomic<unsigned> arrived = 0;
  const auto deadline = std::chrono::steady_clock::now() + 20s;
  on_process = [&](const Chunk&) {
    ++arrived;
    while (arrived < threads && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(1ms);
    EXPECT_EQ(arrived, threads);
  };
  read({"a.pgn"}, threads, 1);
}

using Cores = testing::Scratch;

TEST_F(Cores, FollowTheTightestCgroupQuota) {
  put("v2", "0::/a/b\n");
  put("mount/a/b/cpu.max", "max 100000\n");
  EXPECT_EQ(cgroup_cores("v2", "mount"), std::nullopt);
  put("mount/a/cpu.max", "250000 100000\n");
  put("mount/cpu.max", "800000 100000\n");
  EXPECT_EQ(cgroup_cores("v2", "mount"), 3U);

  put("v1", "5:cpuset:/\n4:cpu,cpuacct:/docker/1\n");
  put("mount/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  put("mount/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cgroup_cores("v1", "mount"), 1U);
}

TEST(Progress, ShowsShareRateAndTimeLeft) {
  EXPECT_EQ(progress_line(500'000'000, 1'000'000'000, 100s, 79),
            "[###############---------------]  50%  5.0 MB/s  1:40 left");
  EXPECT_EQ(progress_line(1000, 2000, 4000s, 40), " 50%  0.0 kB/s  1:06:40 left");
  EXPECT_EQ(progress_line(3'000'000'000, 0, 2s, 79), "3.0 GB  1.5 GB/s");
}

TEST(Progress, StaysHiddenInAShortRun) {
  ::testing::internal::CaptureStderr();
  ProgressBar().update(1, 2);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace pgnkit::batch
