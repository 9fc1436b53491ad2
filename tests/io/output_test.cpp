#include "io/output.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>
#include <set>

#include "io/scratch.h"

namespace pgnkit::io {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Outputs : public testing::Scratch {
 protected:
  static void write(const std::string& path, std::string_view text,
                    const std::vector<std::string>& inputs = {}) {
    Output output(path, inputs);
    output.write(text);
    output.commit();
  }

  static std::string error_of(const std::string& path, const std::vector<std::string>& inputs = {}) {
    try {
      write(path, "new", inputs);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  /// As `error_of`, while the file `redirected` stands in for a standard descriptor.
  static std::string error_with(int standard, const char* redirected, const std::string& path,
                                const std::vector<std::string>& inputs) {
    std::fflush(stdout);
    const Descriptor saved(::dup(standard));
    ::dup2(Descriptor(::open(redirected, O_RDWR | O_APPEND)).get(), standard);
    std::string error = error_of(path, inputs);
    ::dup2(saved.get(), standard);
    return error;
  }

  static std::set<std::string> files() {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(".")) names.insert(entry.path().filename());
    return names;
  }
};

TEST_F(Outputs, ReplaceOnlyOnCommitAndKeepTheMode) {
  put("out", "old");
  fs::permissions("out", fs::perms{0640});
  Output output("out", {});
  output.write("new");
  output.flush();
  EXPECT_EQ(get("out"), "old");
  output.commit();
  EXPECT_EQ(get("out"), "new");
  EXPECT_EQ(fs::status("out").permissions(), fs::perms{0640});
  EXPECT_THAT(files(), ElementsAre("out"));
}

TEST_F(Outputs, LeaveNothingWithoutACommit) {
  Output("out", {}).write(lines(100'000));
  EXPECT_THAT(files(), ElementsAre());
}

TEST_F(Outputs, SurviveSigkill) {
  put("out", "old");
  const auto die_writing = [] {
    Output output("out", {});
    output.write(lines(100'000));
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die_writing(), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(get("out"), "old");
}

TEST_F(Outputs, KeepAPartialResultApart) {
  put("out.gz", "old");
  Output output("out.gz", {});
  output.write("half");
  EXPECT_EQ(output.commit_partial(), "out.gz.partial");
  EXPECT_EQ(get("out.gz"), "old");
  EXPECT_EQ(piped_through("gzip -d", get("out.gz.partial")), "half");
}

TEST_F(Outputs, NeverPutAPartialResultOverAnInput) {
  put("out.partial", "old");
  Output output("out", std::vector<std::string>{"out.partial"});
  EXPECT_THROW(output.commit_partial(), Error);
  EXPECT_EQ(get("out.partial"), "old");
}

TEST_F(Outputs, CompressByExtension) {
  const std::string large = lines(200'000);
  for (const auto& [path, tool] :
       {std::pair{"a.zst", "zstd"}, {"a.GZ", "gzip"}, {"a.bz2", "bzip2"}, {"a.xz", "xz"}}) {
    Output output(path, {});
    for (const std::string_view text : {std::string_view("<"), std::string_view(large), {}, {">"}}) {
      output.write(text);
    }
    output.commit();
    EXPECT_TRUE(piped_through(tool + std::string(" -d"), get(path)) == '<' + large + '>') << path;
    write(path, "");
    EXPECT_EQ(piped_through(tool + std::string(" -d"), get(path)), "") << path;
  }
}

TEST_F(Outputs, WriteThroughLinks) {
  fs::create_directory("d");
  fs::create_symlink("real", "d/link");
  for (const char* text : {"created", "replaced"}) {
    write("d/link", text);
    EXPECT_TRUE(fs::is_symlink("d/link"));
    EXPECT_EQ(get("d/real"), text);
  }
}

TEST_F(Outputs, WriteToFifosAndDevicesDirectly) {
  ASSERT_EQ(::mkfifo("fifo", 0600), 0);
  const Descriptor reader(::open("fifo", O_RDONLY | O_NONBLOCK));
  write("fifo", "new");
  std::string got(3, ' ');
  ASSERT_EQ(::read(reader.get(), got.data(), got.size()), 3);
  ASSERT_EQ(got, "new");
  ASSERT_TRUE(fs::is_fifo("fifo"));
  EXPECT_EQ(error_of("/dev/null", {"/dev/null"}), "");
  EXPECT_EQ(error_of("/dev/full"), "/dev/full: cannot write: No space left on device");
}

TEST_F(Outputs, AppendToARedirectedStdout) {
  put("log", "old ");
  EXPECT_EQ(error_with(STDOUT_FILENO, "log", "", {}), "");
  EXPECT_EQ(error_with(STDOUT_FILENO, "log", "/dev/stdout", {}), "");
  EXPECT_EQ(get("log"), "old newnew");
}

TEST_F(Outputs, RefuseToNameAnInput) {
  put("d/in.pgn", "old");
  put("d/report.json", "old");
  fs::create_hard_link("d/in.pgn", "hard");
  fs::create_symlink("d/in.pgn", "soft");
  const auto refused = HasSubstr("the output is also an input");
  for (const char* path : {"d/in.pgn", "hard", "soft"}) {
    EXPECT_THAT(error_of(path, {"d/in.pgn"}), refused);
    EXPECT_THAT(error_of(path, {"d"}), refused);
  }
  EXPECT_THAT(error_with(STDIN_FILENO, "d/in.pgn", "hard", {"-"}), refused);
  EXPECT_THAT(error_with(STDOUT_FILENO, "d/in.pgn", "-", {"d"}), refused);
  EXPECT_EQ(get("d/in.pgn"), "old");
  EXPECT_EQ(error_of("d/report.json", {"d"}), "");
}

TEST_F(Outputs, NameTheFileAndTheCause) {
  EXPECT_EQ(error_of("nope/out"), "nope/out: cannot create: No such file or directory");
  EXPECT_EQ(error_of("."), ".: cannot write: Is a directory");
}

}  // namespace
}  // namespace pgnkit::io
