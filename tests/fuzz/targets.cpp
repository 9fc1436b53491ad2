#include "fuzz/targets.h"

#include <simdjson.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "chess/explain.h"
#include "chess/fen.h"
#include "chess/movegen.h"
#include "chess/resolve.h"
#include "convert/convert.h"
#include "convert/formats.h"
#include "pgn/boundary.h"
#include "pgn/reading.h"
#include "positions/normalize.h"
#include "query/query.h"
#include "replay/describe.h"
#include "report/game_report.h"

namespace pgnkit::fuzz {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void require_json(std::string_view text) {
  static simdjson::dom::parser parser;
  require(parser.parse(text.data(), text.size()).error() == simdjson::SUCCESS, "the output is JSON");
}

template <typename Visit>
void for_each_game(std::string_view text, Visit visit) {
  static pgn::Lexicon lexicon;
  const pgn::PaddedText padded(text);
  // One for each caller, since visits nest.
  static pgn::Reader reader;
  static record::Record record({{}, true, true, true});
  record.begin_text({}, padded.view());
  for (const pgn::Game& game : reader.read(padded.view(), lexicon)) {
    record.next(game);
    visit(record);
  }
}

void require_one_reading(std::string_view bytes) {
  using pgn::testing::reading_of;
  const std::string text = "[Event \"First\"]\n" + std::string(bytes);
  const std::string whole = reading_of(text, pgn::Scanning::fast);
  require(whole == reading_of(text, pgn::Scanning::plain), "vector code changes nothing");
  require(reading_of(text, pgn::Scanning::fast, 0, pgn::Detail::moves) ==
              reading_of(text, pgn::Scanning::plain, 0, pgn::Detail::moves),
          "vector code changes nothing without comments");
  require(pgn::testing::outline_of(text, pgn::Detail::outline) ==
              pgn::testing::outline_of(text, pgn::Detail::moves),
          "an outline finds the same games");
  const pgn::PaddedText padded(text);
  if (const auto cut = pgn::AnchorFinder(padded.view()).last(1, text.size())) {
    require(whole == reading_of(text.substr(0, *cut), pgn::Scanning::fast) +
                         reading_of(text.substr(*cut), pgn::Scanning::fast, *cut),
            "a cut at an anchor changes nothing");
  }
}

void require_one_verdict(const pgn::Game& game, const replay::Verdict& alone) {
  static replay::Replayer replayer({{}, true, true, true});
  const std::vector copies(8, game);
  replayer.expect(copies);
  require(replay::testing::describe(game, replayer.replay(copies.front())) ==
              replay::testing::describe(game, alone),
          "lanes change nothing");
}

void fuzz_pgn(std::string_view bytes) {
  require_one_reading(bytes);
  static const convert::Options options;
  static const auto json = convert::make_format(options);
  static const auto exporter = convert::make_pgn_format(options);
  for_each_game(bytes, [](record::Record& record) {
    const replay::Verdict& verdict = record.verdict();
    require_one_verdict(record.game(), verdict);
    text::Buffer out;
    for (const replay::Finding& finding : verdict.findings)
      report::write_diagnostic(out, finding, record, {{}, true});
    require(out.view().find('\x1B') == std::string_view::npos, "reports hold no escape");
    out.clear();
    json->write(out, record);
    require_json(out.view());
    if (verdict.valid != true || !verdict.whole) return;

    out.clear();
    exporter->write(out, record);
    int same = 0;
    for_each_game(out.view(), [&](record::Record& again) {
      same += again.verdict().valid == true && to_fen(again.verdict().final) == to_fen(verdict.final) ? 1 : 2;
    });
    require(same == 1, "an exported game reads as the same game");
  });
}

void fuzz_san(std::string_view bytes) {
  static const std::array boards{
      chess::read_fen("r3k2r/1P1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq c6").position.value(),
      chess::Position::chess960_start(3).after(chess::Move::pass())};
  const auto prefix = chess::parse_san_prefix(bytes);
  if (!prefix) return;
  require(prefix->length <= bytes.size(), "a move lies within its text");
  for (const chess::Position& position : boards) {
    const auto move = chess::resolve(position, prefix->san);
    require(
        move ? move->kind == chess::Move::null || std::ranges::count(chess::legal_moves(position), *move) == 1
             : !chess::explain(position, prefix->san).message.empty(),
        "a move is legal or explained");
  }
}

void fuzz_fen(std::string_view bytes) {
  const std::string_view text = bytes.substr(0, bytes.find_first_of("\r\n"));
  if (!positions::holds_position(text)) return;
  for (const auto variant : {chess::Variant::standard, chess::Variant::chess960}) {
    const positions::Line line(text, {variant});
    for (const replay::Finding& finding : line.findings())
      require(finding.span.offset <= text.size(), "a finding lies in its line");
    if (!line.position()) continue;
    chess::perft(*line.position(), 2);
    const auto again = chess::read_fen(to_fen(*line.position()), variant).position;
    require(again && again->repeats(*line.position()), "a written FEN reads as the same position");
    text::Buffer out;
    if (line.valid()) positions::write_normalized(out, line);
  }
}

void fuzz_where(std::string_view bytes) {
  query::Query query;
  try {
    query.require(bytes);
  } catch (const std::invalid_argument&) {
    return;
  }
  for_each_game(
      "[White \"A\"]\n[WhiteElo \"9\"]\n[Date \"2020.01.02\"]\n1. e4 d5 2. exd5 1-0\n[FEN \"x\"]\n*",
      [&](record::Record& record) { query.matches(record); });
}

class MemoryFile final : public io::RemoteFile {
 public:
  explicit MemoryFile(std::string_view bytes) : bytes_(bytes) {}
  std::uint64_t size() const override { return bytes_.size(); }
  std::size_t read_at(std::uint64_t byte_offset, std::span<char> out) const override {
    return bytes_.copy(out.data(), out.size(), byte_offset);
  }

 private:
  std::string_view bytes_;
};

/// Through the whole pipeline, to a JSON array.
void convert_file(std::string_view bytes, convert::From from, batch::Shard shard = {}) {
  archive::Reading reading;
  reading.settings.inputs = {"file"};
  reading.settings.remote["file"] = std::make_shared<MemoryFile>(bytes);
  reading.settings.threads = 1;
  reading.settings.shard = shard;
  convert::Options options;
  options.from = from;
  options.to = convert::To::json;
  std::string output;
  convert::convert_games(reading, options,
                         {[&](std::string_view text) { output += text; }, [](const auto&...) {}});
  require_json(output);
}

void fuzz_frames(std::string_view bytes) {
  convert_file(bytes, convert::From::pgn, bytes.size() % 2 == 0 ? batch::Shard{} : batch::Shard{2, 3});
}

void fuzz_json(std::string_view bytes) {
  convert_file(bytes, bytes.starts_with('[') ? convert::From::json : convert::From::ndjson);
}

constexpr auto all = std::to_array<Target>({{"pgn", fuzz_pgn},
                                            {"san", fuzz_san},
                                            {"fen", fuzz_fen},
                                            {"where", fuzz_where},
                                            {"frames", fuzz_frames},
                                            {"json", fuzz_json}});

}  // namespace

std::span<const Target> targets() { return all; }

}  // namespace pgnkit::fuzz
