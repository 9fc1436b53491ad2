// Runs a job over the games of PGN archives, on all cores. A job is a GameSink: it turns one chunk's
// games into a partial result, and merges that in input order.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "batch/pipeline.h"
#include "pgn/piece_letters.h"
#include "pgn/scan.h"
#include "record/field.h"
#include "record/record.h"
#include "replay/replayer.h"

namespace pgnkit::archive {

/// Several sinks work at once, each on one chunk at a time.
class GameSink {
 public:
  virtual ~GameSink() = default;

  /// Each game of the chunk that `Reading::where` selects, in order.
  virtual void add(record::Record& record) = 0;
  /// Each game that it does not.
  virtual void reject(record::Record& /*record*/) {}
  /// Bytes that are in no game, before `merge`: a chunk that only continues an oversized game
  /// (`Chunk::overflow`), a source with nothing but blanks and comments, or the stump of a game at
  /// which a source broke off. With the games' own texts they make up the whole input.
  virtual void add_leftover(const batch::Chunk& /*chunk*/, std::string_view /*text*/) {}

  /// Writes or adds up the partial result, and clears it. Runs alone, in input order.
  virtual batch::Flow merge(const batch::Chunk& chunk) = 0;
};

using SinkFactory = std::function<std::unique_ptr<GameSink>()>;

struct Reading {
  batch::Settings settings;
  pgn::PieceLetters letters;
  replay::Options replay;
  /// Called from many threads. Without it, every game is selected.
  std::function<bool(record::Record&)> where;
  bool keep_comments = false;
  /// Whether the job asks for verdicts or moves. If neither it nor `where` does, games are only outlined.
  bool job_reads_moves = true;
  bool fields_need_moves = false;

  /// Makes sure that fields with such needs can be read.
  void provide(record::Needs needs) {
    fields_need_moves |= needs != record::Needs::tags;
    keep_comments |= needs == record::Needs::notation;
    replay.spell |= needs == record::Needs::notation;
  }

  pgn::Detail detail() const {
    if (keep_comments || replay.strict) return pgn::Detail::comments;
    return job_reads_moves || fields_need_moves ? pgn::Detail::moves : pgn::Detail::outline;
  }

  /// Hands the record's game to the sink.
  void deliver(record::Record& record, GameSink& sink) const {
    if (!where || where(record)) {
      sink.add(record);
    } else {
      sink.reject(record);
    }
  }
};

/// Returns the number of sources that could not be read to their end.
std::size_t read_games(const Reading& reading, const SinkFactory& make_sink);

}  // namespace pgnkit::archive
