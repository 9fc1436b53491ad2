#include "dedupe/survey.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "dedupe/main_line.h"

namespace pgnkit::dedupe {
namespace {

/// A key, and the number of its entry.
using Keyed = std::pair<std::uint64_t, std::size_t>;

class SurveySink final : public archive::GameSink {
 public:
  SurveySink(Prefixes prefixes, Ledger& ledger, std::vector<Keyed>& all_keys)
      : prefixes_(prefixes), ledger_(ledger), all_keys_(all_keys) {}

  void add(record::Record& record) override {
    if (!record.game().oversized) keys_.emplace_back(rough_key(record.game(), prefixes_), entries_.size());
    add_game(record.game(), true);
  }
  void reject(record::Record& record) override { add_game(record.game(), false); }

  void add_leftover(const batch::Chunk& chunk, std::string_view text) override {
    const splice::Piece piece = splice::leftover_piece(chunk, text);
    entries_.push_back(
        {static_cast<std::uint32_t>(text.size()), piece.kind, piece.head, piece.tail, piece.selected});
  }

  batch::Flow merge(const batch::Chunk& chunk) override {
    for (const auto& [key, in_chunk] : keys_) all_keys_.emplace_back(key, ledger_.size() + in_chunk);
    ledger_.add(chunk, entries_);
    keys_.clear();
    entries_.clear();
    return batch::Flow::go_on;
  }

 private:
  void add_game(const pgn::Game& game, bool selected) {
    entries_.push_back({game.end - game.begin, splice::Piece::Kind::game, splice::head_of(game),
                        splice::tail_of(game), selected});
  }

  Prefixes prefixes_;
  Ledger& ledger_;
  std::vector<Keyed>& all_keys_;
  std::vector<Keyed> keys_;
  std::vector<Entry> entries_;
};

}  // namespace

void survey(const archive::Reading& reading, Prefixes prefixes, Ledger& ledger) {
  std::vector<Keyed> keys;
  archive::read_games(reading, [&] { return std::make_unique<SurveySink>(prefixes, ledger, keys); });
  std::ranges::sort(keys, {}, &Keyed::first);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i - 1].first == keys[i].first)
      ledger[keys[i - 1].second].suspect = ledger[keys[i].second].suspect = true;
  }
}

}  // namespace pgnkit::dedupe
