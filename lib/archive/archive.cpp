#include "archive/archive.h"

#include <tbb/enumerable_thread_specific.h>

#include <span>
#include <string>

#include "archive/chunks.h"
#include "archive/game_cutter.h"
#include "archive/recognise.h"
#include "archive/seams.h"
#include "io/names.h"
#include "pgn/reader.h"
#include "text/encoding.h"

namespace pgnkit::archive {
namespace {

static_assert(batch::padding >= pgn::padding);

// One for each thread and not each worker, so that the words stay in that core's cache.
using Lexicons = tbb::enumerable_thread_specific<pgn::Lexicon>;

class GameWorker final : public batch::Worker {
 public:
  GameWorker(const Reading& reading, Lexicons& lexicons, std::unique_ptr<GameSink> sink)
      : reading_(reading),
        lexicons_(lexicons),
        sink_(std::move(sink)),
        reader_(reading.detail()),
        record_(reading.replay) {}

  batch::Tally scan(const batch::Chunk& chunk) override {
    games_ = {};
    if (!chunk.overflow) {
      games_ = reader_.read(chunk.text, lexicons_.local());
      if (reader_.found_only_prose() && !chunk.broken) refuse_prose(chunk.text);
    }
    if (chunk.broken && !games_.empty() && games_.back().marker == nullptr)
      games_ = games_.first(games_.size() - 1);
    return tally_of(chunk.text, games_.size());
  }

  void process(const batch::Chunk& chunk) override {
    source_ = text::to_utf8(chunk.source);
    record_.begin_text({.source = source_,
                        .byte_offset = chunk.byte_offset,
                        .games_before = chunk.before.records,
                        .place = place_of(chunk),
                        .numbered = chunk.from_start},
                       chunk.text, games_);
    for (const pgn::Game& game : games_) {
      record_.next(game);
      reading_.deliver(record_, *sink_);
    }
    const std::string_view leftover = chunk.text.substr(games_.empty() ? 0 : games_.back().end);
    if (!leftover.empty()) sink_->add_leftover(chunk, leftover);
  }

  batch::Flow merge(const batch::Chunk& chunk) override { return sink_->merge(chunk); }

 private:
  const Reading& reading_;
  Lexicons& lexicons_;
  std::unique_ptr<GameSink> sink_;
  pgn::Reader reader_;
  record::Record record_;
  std::span<const pgn::Game> games_;
  std::string source_;
};

}  // namespace

std::size_t read_games(const Reading& reading, const SinkFactory& make_sink) {
  Lexicons lexicons([&] { return pgn::Lexicon{reading.letters, {}}; });
  return batch::run(
      {.extensions = io::pgn_extensions(),
       .make_cutter = [&] { return std::make_unique<GameCutter>(reading.letters); },
       .make_worker = [&] { return std::make_unique<GameWorker>(reading, lexicons, make_sink()); },
       .seams = game_seams()},
      reading.settings);
}

}  // namespace pgnkit::archive
