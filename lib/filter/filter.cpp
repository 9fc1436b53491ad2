#include "filter/filter.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "text/buffer.h"

namespace pgnkit::filter {
namespace {

using splice::Destination;
using splice::Piece;
using splice::Tail;

/// Applies the limit, and has the last word on where a piece goes.
class Router final : public Destination {
 public:
  explicit Router(const Options& options) : options_(options) {}

  void put(const Piece& piece) override {
    if (piece.kind != Piece::Kind::overflow) {
      const bool is_game = piece.kind == Piece::Kind::game;
      const bool keeps = piece.selected && (!is_game || kept_ != options_.limit);
      kept_ += static_cast<std::uint64_t>(keeps && is_game);
      last_ = keeps ? options_.kept : options_.rejected;
      may_overflow_ = keeps && piece.tail.kind == Tail::Kind::unread;
    }
    if (last_ != nullptr) last_->put(piece);
  }

  void flush() override {
    for (Destination* const destination : {options_.kept, options_.rejected}) {
      if (destination != nullptr) destination->flush();
    }
  }

  std::uint64_t kept() const { return kept_; }
  bool wants_no_more() const {
    return kept_ == options_.limit && options_.rejected == nullptr && !may_overflow_;
  }

 private:
  const Options& options_;
  std::uint64_t kept_ = 0;
  Destination* last_ = nullptr;
  bool may_overflow_ = false;
};

/// What the sinks share, and touch only while merging.
struct Run {
  const Options& options;
  const Router& router;
  Destination& entrance;
  std::uint64_t games = 0;
  std::uint64_t source = 0;
  bool stopped = false;
};

class FilterSink final : public archive::GameSink {
 public:
  explicit FilterSink(Run& run) : run_(run), options_(run.options) {}

  void add(record::Record& record) override {
    ++games_;
    add_game(record.game(), true);
    write_groups(record);
    group_ends_.back() = groups_.size();
  }

  void reject(record::Record& record) override {
    ++games_;
    // Even unwritten, it must be seen if an overflow could be taken for another game's.
    if (options_.rejected != nullptr || record.game().oversized) add_game(record.game(), false);
  }

  void add_leftover(const batch::Chunk& chunk, std::string_view text) override {
    Piece piece = splice::leftover_piece(chunk, text);
    piece.selected &= options_.keeps_gameless_inputs;
    add_piece(piece);
  }

  batch::Flow merge(const batch::Chunk& chunk) override {
    if (chunk.byte_offset == 0) ++run_.source;
    std::size_t group_begin = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      Piece& piece = pieces_[i];
      piece.groups = groups_.view().substr(group_begin, group_ends_[i] - group_begin);
      group_begin = group_ends_[i];
      piece.source = run_.source;
      piece.byte_offset = chunk.byte_offset + (piece.text.data() - chunk.text.data());
      run_.entrance.put(piece);
    }
    run_.entrance.flush();
    if (chunk.last) ++run_.source;
    run_.games += std::exchange(games_, 0);
    pieces_.clear();
    group_ends_.clear();
    groups_.clear();
    run_.stopped = run_.router.wants_no_more();
    return run_.stopped ? batch::Flow::stop : batch::Flow::go_on;
  }

 private:
  void add_piece(const Piece& piece) {
    pieces_.push_back(piece);
    group_ends_.push_back(groups_.size());
  }

  void add_game(const pgn::Game& game, bool selected) {
    add_piece({.text = game.text(),
               .groups = {},
               .selected = selected,
               .head = splice::head_of(game),
               .tail = splice::tail_of(game)});
  }

  void write_groups(record::Record& record) {
    std::size_t sides = 0;
    for (const query::Key& key : options_.keys) sides = std::max(sides, key.sides.size());
    for (std::size_t side = 0; side < sides; ++side) {
      for (const query::Key& key : options_.keys) {
        record::write_plain(groups_, key.sides[side % key.sides.size()](record));
        groups_ << value_end;
      }
      groups_ << group_end;
    }
  }

  Run& run_;
  const Options& options_;
  std::uint64_t games_ = 0;
  std::vector<Piece> pieces_;
  text::Buffer groups_;
  std::vector<std::size_t> group_ends_;  // one for each piece, as the buffer may move
};

}  // namespace

Outcome filter_games(archive::Reading reading, const Options& options) {
  reading.job_reads_moves = false;
  for (const query::Key& key : options.keys) reading.provide(key.needs);
  Router router(options);
  std::optional<Sampler> sampler;
  if (options.sample) sampler.emplace(*options.sample, router, options.rejected != nullptr);
  Run run{options, router, sampler ? static_cast<Destination&>(*sampler) : router};

  const std::size_t failed = archive::read_games(reading, [&] { return std::make_unique<FilterSink>(run); });
  if (sampler) sampler->finish();
  return {router.kept(), run.stopped ? std::nullopt : std::optional{run.games}, failed};
}

}  // namespace pgnkit::filter
