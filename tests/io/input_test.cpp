#include <gmock/gmock.h>
#include <sys/stat.h>

#include <algorithm>
#include <vector>

#include "io/error.h"
#include "io/listing.h"
#include "io/names.h"
#include "io/scratch.h"
#include "io/transcode.h"
#include "io/unpacker.h"

namespace pgnkit::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::vector<std::string> pgn{".pgn"};

/// Stands for a pipe that gives `step` bytes at a time.
class Trickle final : public Stream {
 public:
  Trickle(std::string bytes, std::size_t step) : bytes_(std::move(bytes)), step_(step) {}

 private:
  std::string_view produce() override {
    const std::string_view piece = std::string_view(bytes_).substr(given_, step_);
    given_ += piece.size();
    return piece;
  }

  std::string bytes_;
  std::size_t step_;
  std::size_t given_ = 0;
};

struct Text {
  std::string name;
  std::string bytes;
  std::string failure = {};

  bool operator==(const Text&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Text& text) {
    return out << text.name << " (" << text.bytes.size() << " bytes) " << text.failure;
  }
};

std::vector<Text> unpack(const std::string& name, std::unique_ptr<Stream> stored,
                         const std::string& encoding = "") {
  std::vector<Text> texts;
  Unpacker unpacker(name, std::move(stored), pgn, encoding);
  while (const auto item = unpacker.next()) {
    Text& text = texts.emplace_back(Text{item->name, "", item->failure});
    if (!item->text) continue;
    for (std::string_view piece; !(piece = item->text->peek()).empty(); item->text->skip(piece.size())) {
      text.bytes += piece;
    }
    text.failure = item->text->failure();
  }
  return texts;
}

std::vector<Text> from_file(const std::string& path) {
  return unpack(path, std::make_unique<FileStream>(std::make_shared<InputFile>(path)));
}

std::vector<Text> from_pipe(std::string bytes, std::size_t step = 4096, const std::string& encoding = "") {
  return unpack("-", std::make_unique<Trickle>(std::move(bytes), step), encoding);
}

bool any_failed(const std::vector<Text>& texts) {
  return std::ranges::any_of(texts, [](const Text& text) { return !text.failure.empty(); });
}

TEST(Names, FormatLiesUnderTheCompression) {
  EXPECT_EQ(format_extension("a.JSON.zst"), ".json");
  EXPECT_EQ(format_extension("dir/a.b.csv"), ".csv");
  EXPECT_EQ(format_extension("dir.d/a"), "");
  EXPECT_EQ(format_extension("a.GZ"), "");
  EXPECT_EQ(compression_of("a.GZ"), Container::gzip);
}

class Listing : public testing::Scratch {
 protected:
  static std::vector<std::string> list(const std::vector<std::string>& paths) {
    std::vector<std::string> found;
    for (const Input& input : list_inputs(paths, pgn)) {
      found.push_back(input.failure.empty() ? input.path : input.path + ": " + input.failure);
    }
    return found;
  }
};

TEST_F(Listing, FindsWantedFilesInOrder) {
  for (const char* name : {"d/z.PGN", "d/b/c.pgn.zst", "d/a.zip", "d/t.tar.gz", "d/notes.txt",
                           "d/notes.txt.gz", "d/._z.pgn", "d/__MACOSX/x.pgn"}) {
    put(name, "x");
  }
  fs::create_directory_symlink("..", "d/b/loop");
  ASSERT_EQ(::mkfifo("d/fifo.pgn", 0600), 0);
  EXPECT_THAT(list({"d/", "d/notes.txt"}),
              ElementsAre("d/a.zip", "d/b/c.pgn.zst", "d/t.tar.gz", "d/z.PGN", "d/notes.txt"));
}

TEST_F(Listing, SaysWhatIsMissing) {
  put("empty/notes.txt", "x");
  fs::create_directory("links");
  fs::create_symlink("gone", "links/a.pgn");
  EXPECT_THAT(list({"nope", "empty", "links"}),
              ElementsAre("nope: No such file or directory", "empty: the directory holds no .pgn file",
                          "links/a.pgn: No such file or directory"));
}

class Compression : public testing::Scratch, public ::testing::WithParamInterface<std::string> {
 protected:
  static std::string pack(std::string_view text) { return piped_through(GetParam() + " -1 -c", text); }
};

INSTANTIATE_TEST_SUITE_P(Formats, Compression, ::testing::Values("zstd", "gzip", "bzip2", "xz"),
                         [](const auto& format) { return format.param; });

TEST_P(Compression, JoinsFramesWhereverTheReadsFall) {
  const std::string first = lines(150'000);
  put("named", "second\n");
  shell(GetParam() + " -c named >named.packed");
  const std::string stored = pack(first) + pack("") + get("named.packed") + std::string(8, '\0');
  for (const std::size_t step : {1U, 7U, 65'536U}) {
    EXPECT_THAT(from_pipe(stored, step), ElementsAre(Text{"-", first + "second\n"})) << step;
  }
}

TEST_P(Compression, DeliversWhatCameBeforeATruncation) {
  const std::string text = lines(600'000);
  const std::string stored = pack(text);
  const std::size_t kept = stored.size() * 3 / 4;
  const Text got = from_pipe(stored.substr(0, kept)).at(0);
  EXPECT_EQ(got.failure, GetParam() + " data is truncated at byte " + std::to_string(kept));
  EXPECT_TRUE(text.starts_with(got.bytes));
  EXPECT_GT(got.bytes.size(), text.size() * 6 / 10);
}

TEST_P(Compression, NoticesEveryTruncation) {
  const std::string frame = pack(lines(300));
  for (std::size_t size = 5; size < 2 * frame.size(); ++size) {
    EXPECT_EQ(any_failed(from_pipe((frame + frame).substr(0, size))), size != frame.size()) << size;
  }
}

TEST_P(Compression, NeverPassesDamageAsSound) {
  const std::string text = lines(1000);
  const std::string stored = pack(text);
  for (std::size_t at = 6; at < stored.size(); ++at) {
    std::string damaged = stored;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
    const Text got = from_pipe(damaged).at(0);
    EXPECT_TRUE(!got.failure.empty() || got.bytes == text) << at;
  }
}

TEST_P(Compression, ReportsWhatFollowsTheLastFrame) {
  const std::string stored = pack("text\n");
  const std::string cause =
      "something that is not " + GetParam() + " data follows at byte " + std::to_string(stored.size());
  EXPECT_THAT(from_pipe(stored + "<html></html>"), ElementsAre(Text{"-", "text\n", cause}));
}

using Limits = testing::Scratch;

TEST_F(Limits, WindowIsAtMost128MiB) {
  shell("echo x | zstd --long=27 >27.zst && echo x | zstd --long=28 >28.zst");
  EXPECT_THAT(from_file("27.zst"), ElementsAre(Text{"27.zst", "x\n"}));
  EXPECT_THAT(from_file("28.zst").at(0).failure, HasSubstr("window over the limit of 128 MiB"));
  shell("echo x | xz --lzma2=dict=192MiB,mf=hc3 >192.xz");
  EXPECT_THAT(from_file("192.xz").at(0).failure, HasSubstr("window over the limit of 128 MiB"));
}

TEST_F(Limits, NestingIsBounded) {
  std::string stored = "x\n";
  for (std::size_t depth = 0; depth < Unpacker::max_depth; ++depth) stored = piped_through("gzip", stored);
  EXPECT_THAT(from_pipe(stored), ElementsAre(Text{"-", "x\n"}));
  EXPECT_EQ(from_pipe(piped_through("gzip", stored)).at(0).failure, "containers are nested more than 6 deep");
}

using Files = testing::Scratch;

TEST_F(Files, AnEmptyDownloadIsTruncated) {
  put("a.pgn.gz", "");
  put("a.pgn", "");
  EXPECT_EQ(from_file("a.pgn.gz").at(0).failure, "it is empty: truncated at byte 0");
  EXPECT_THAT(from_file("a.pgn"), ElementsAre(Text{"a.pgn", ""}));
}

TEST_F(Files, ZstdSkipsSkippableFrames) {
  const std::string skippable = "\x5E\x2A\x4D\x18\3\0\0\0abc"s;
  EXPECT_THAT(from_pipe(skippable + piped_through("zstd", "x\n") + skippable), ElementsAre(Text{"-", "x\n"}));
}

class Archives : public testing::Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    put("a.pgn", a);
    put("sub/b.PGN.gz", piped_through("gzip", b));
    put("notes.txt", "no");
    put("._a.pgn", "no");
  }

  static void make(const std::string& command) { shell(command + " a.pgn notes.txt ._a.pgn sub/b.PGN.gz"); }

  [[nodiscard]] std::vector<Text> members(const std::string& archive) const {
    return {{archive + "/a.pgn", a}, {archive + "/sub/b.PGN.gz", b}};
  }

  const std::string seven_zip = "LC_ALL=C.UTF-8 '" CMAKE_COMMAND "' -E tar cf w.7z --format=7zip";
  const std::string a = lines(400'000, 1);
  const std::string b = lines(2000, 2);
};

TEST_F(Archives, GiveTheirWantedMembers) {
  make("zip -q w.zip");
  for (const std::string name : {"w.tar", "w.tar.gz", "w.tar.zst", "w.tar.xz", "w.tar.bz2"}) {
    make("tar caf " + name);
    EXPECT_EQ(from_file(name), members(name));
    EXPECT_EQ(from_pipe(get(name)), members("-"));
  }
  EXPECT_EQ(from_file("w.zip"), members("w.zip"));
  EXPECT_EQ(from_pipe(get("w.zip")), members("-"));
  shell("tar cf outer.tar ./w.zip");
  EXPECT_EQ(from_file("outer.tar"), members("outer.tar/w.zip"));
}

TEST_F(Archives, SevenZipNeedsAFile) {
  make(seven_zip);
  EXPECT_EQ(from_file("w.7z"), members("w.7z"));
  EXPECT_THAT(from_pipe(get("w.7z")).at(0).failure, HasSubstr("not from a pipe"));
}

TEST_F(Archives, KeepNamesOutsideAscii) {
  put("Réti.pgn", "x");
  shell(seven_zip + " Réti.pgn && LC_ALL=C.UTF-8 zip -q w.zip Réti.pgn");
  EXPECT_THAT(from_file("w.7z"), ElementsAre(Text{"w.7z/Réti.pgn", "x"}));
  EXPECT_THAT(from_file("w.zip"), ElementsAre(Text{"w.zip/Réti.pgn", "x"}));
}

TEST_F(Archives, FailWithNothingWanted) {
  shell("zip -q w.zip notes.txt");
  EXPECT_THAT(from_file("w.zip"), ElementsAre(Text{"w.zip", "", "the archive holds no .pgn file"}));
}

TEST_F(Archives, SayWhenAMemberIsEncrypted) {
  shell("zip -q -P secret w.zip a.pgn && zip -q w.zip sub/b.PGN.gz");
  EXPECT_THAT(from_file("w.zip"),
              ElementsAre(Text{"w.zip/a.pgn", "", "it is encrypted"}, members("w.zip")[1]));
}

TEST_F(Archives, DeliverWhatCameBeforeATruncationAndSaySoOnce) {
  make("zip -q w.zip");
  make("tar cf w.tar");
  make("tar czf w.tgz");
  for (const std::string name : {"w.zip", "w.tar", "w.tgz"}) {
    fs::resize_file(name, 150'000);
    const std::vector<Text> got = from_file(name);
    ASSERT_EQ(got.size(), 1U) << name;
    EXPECT_THAT(got[0].failure, HasSubstr("truncated at byte 150000"));
    EXPECT_TRUE(a.starts_with(got[0].bytes));
    EXPECT_GT(got[0].bytes.size(), 149'000U);
  }
}

TEST_F(Archives, NoticeEveryTruncation) {
  put("a.pgn", "x\n");
  put("sub/b.PGN.gz", piped_through("gzip", "y\n"));
  make("zip -q w.zip");
  make("tar czf w.tgz");
  make(seven_zip);
  for (const std::string name : {"w.zip", "w.tgz", "w.7z"}) {
    for (std::size_t size = fs::file_size(name) - 1; size >= 6; --size) {
      fs::resize_file(name, size);
      EXPECT_TRUE(any_failed(from_file(name))) << name << ' ' << size;
    }
  }
  make("tar cf w.tar");
  for (std::size_t size = 512; size <= 4096; size += 256) {
    EXPECT_TRUE(any_failed(from_pipe(get("w.tar").substr(0, size)))) << size;
  }
}

TEST_F(Archives, ZipGoesOnAfterADamagedMember) {
  for (const std::string level : {"0", "6"}) {
    const std::string name = level + ".zip";
    make("zip -q -" + level + ' ' + name);
    put(name, get(name).replace(100'000, 64, 64, '\xFF'));
    const std::vector<Text> got = from_file(name);
    ASSERT_EQ(got.size(), 2U);
    EXPECT_THAT(got[0].failure, StartsWith("zip archive is unreadable near byte "));
    EXPECT_EQ(got[1], members(name)[1]);
  }
}

TEST_F(Archives, ZipGoesOnAfterAWrongChecksum) {
  put("first.pgn", "1. e4\n");
  shell("zip -q -0 w.zip first.pgn a.pgn");
  std::string stored = get("w.zip");
  put("w.zip", stored.replace(stored.find("1. e4"), 5, "1. d4"));
  const std::vector<Text> got = from_file("w.zip");
  ASSERT_EQ(got.size(), 2U);
  EXPECT_THAT(got[0].failure, HasSubstr("bad CRC"));
  EXPECT_EQ(got[1], members("w.zip")[0]);
}

TEST_F(Archives, CompressedTarIsVerifiedToItsEnd) {
  make("tar czf w.tgz");
  std::string stored = get("w.tgz");
  stored[stored.size() - 6] ^= 1;
  EXPECT_THAT(from_pipe(stored).back().failure, HasSubstr("wrong checksum"));
}

std::string decoded(const std::string& encoding, const std::string& bytes, std::size_t step = 1) {
  return from_pipe(bytes, step, encoding).at(0).bytes;
}

TEST(Encoding, BecomesUtf8) {
  EXPECT_EQ(decoded("cp1251", "\xD2\xE0\xEB\xFC"), "Таль");
  EXPECT_EQ(decoded("utf-16", "\xFE\xFF\0e\0\x34\xD8\x3D\xDE\0"s), "e4😀");
  EXPECT_EQ(decoded("cp1258", "Le"), "Le");
}

TEST(Encoding, ABadUnitCostsOnlyItself) {
  EXPECT_EQ(decoded("cp1251", "x\x98y"), "x�y");
  EXPECT_EQ(decoded("utf-16le", "x\0\0\xDCy\0z"s), "x�y�");
  EXPECT_EQ(decoded("utf-32le", "\xFF\xFF\xFF\xFFy\0\0\0"s), "�y");
}

TEST(Encoding, SurvivesEveryBufferBoundary) {
  std::string bytes;
  std::string expected;
  for (int i = 0; i < 30'000; ++i) {
    bytes += "é♞\xFF";
    expected += "é♞�";
  }
  for (const std::size_t step : {5U, 65'536U}) EXPECT_TRUE(decoded("utf-8", bytes, step) == expected) << step;
}

TEST(Encoding, UnknownNameIsAnError) { EXPECT_THROW(check_encoding("klingon"), Error); }

}  // namespace
}  // namespace pgnkit::io
