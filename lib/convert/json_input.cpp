#include "convert/json_input.h"

#include <memory>
#include <stdexcept>
#include <utility>

#include "archive/chunks.h"
#include "archive/seams.h"
#include "convert/json_game.h"
#include "convert/json_split.h"
#include "pgn/reader.h"

namespace pgnkit::convert {
namespace {

static_assert(batch::padding >= simdjson::SIMDJSON_PADDING);

class JsonWorker final : public batch::Worker {
 public:
  JsonWorker(const archive::Reading& reading, From from, std::unique_ptr<archive::GameSink> sink,
             const OnBadRecord& on_bad_record)
      : reading_(reading),
        from_(from),
        sink_(std::move(sink)),
        on_bad_record_(on_bad_record),
        lexicon_{reading.letters, {}},
        reader_(reading.detail()),
        record_(reading.replay) {}

  batch::Tally scan(const batch::Chunk& chunk) override {
    records_.clear();
    for (std::size_t at = 0; !chunk.overflow;) {
      const JsonRecord record = next_json_record(chunk.text, at, from_);
      if (record.text.empty() || (chunk.broken && !record.closed)) break;
      records_.push_back(record.text);
      at = record.text.data() + record.text.size() - chunk.text.data();
    }
    return archive::tally_of(chunk.text, records_.size());
  }

  void process(const batch::Chunk& chunk) override {
    const std::string source = text::to_utf8(chunk.source);
    text::Locator locator(chunk.text, archive::place_of(chunk));
    std::uint64_t records_before = chunk.before.records;
    for (const std::string_view json : records_) {
      const std::size_t offset = json.data() - chunk.text.data();
      const record::Origin origin{
          source,          chunk.byte_offset + offset, records_before++, locator.advance_to(offset), true,
          chunk.from_start};
      try {
        const pgn::Game& game = translate(json);
        record_.begin_text(origin, game.source);
        record_.next(game);
        reading_.deliver(record_, *sink_);
      } catch (const BadRecord& bad) {
        bad_records_.emplace_back(origin.place, bad.what());
        if (!origin.numbered) bad_records_.back().first.byte_offset = origin.byte_offset;
      }
    }
  }

  batch::Flow merge(const batch::Chunk& chunk) override {
    for (const auto& [place, cause] : bad_records_) on_bad_record_(chunk.source, place, cause);
    bad_records_.clear();
    return sink_->merge(chunk);
  }

 private:
  const pgn::Game& translate(std::string_view json) {
    if (json.size() > max_record_bytes)
      throw BadRecord(fmt::format("the record is longer than {} MiB", max_record_bytes >> 20));
    simdjson::dom::element root;
    if (const auto error = parser_.parse(json.data(), json.size(), false).get(root)) {
      const bool from_array = from_ == From::ndjson && (json.starts_with('[') || json == "{");
      throw BadRecord(
          fmt::format("not valid JSON ({}){}", simdjson::error_message(error),
                      from_array ? "; for JSON that is not one record a line, give --from json" : ""));
    }
    pgn_.clear();
    write_as_pgn(root, pgn_);
    std::fill_n(pgn_.room(pgn::padding), pgn::padding, '\0');
    const std::span<const pgn::Game> games = reader_.read(pgn_.view(), lexicon_);
    if (games.size() != 1) throw BadRecord(fmt::format("the record holds {} games, not one", games.size()));
    return games.front();
  }

  const archive::Reading& reading_;
  From from_;
  std::unique_ptr<archive::GameSink> sink_;
  const OnBadRecord& on_bad_record_;
  std::vector<std::string_view> records_;
  std::vector<std::pair<text::Place, std::string>> bad_records_;
  simdjson::dom::parser parser_;
  text::Buffer pgn_;
  pgn::Lexicon lexicon_;
  pgn::Reader reader_;
  record::Record record_;
};

}  // namespace

void read_json_games(const archive::Reading& reading, From from, const archive::SinkFactory& make_sink,
                     const OnBadRecord& on_bad_record) {
  if (from == From::json && reading.settings.shard.count > 1)
    throw std::invalid_argument(
        "a JSON array cannot be sharded, as only its start tells where records begin; NDJSON can");
  batch::run(
      {.extensions = json_extensions,
       .make_cutter = [&] { return std::make_unique<JsonCutter>(from); },
       .make_worker = [&] { return std::make_unique<JsonWorker>(reading, from, make_sink(), on_bad_record); },
       .seams = archive::line_seams()},
      reading.settings);
}

}  // namespace pgnkit::convert
