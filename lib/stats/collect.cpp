#include "stats/collect.h"

#include <memory>
#include <vector>

#include "stats/census.h"

namespace pgnkit::stats {
namespace {

class StatsSink final : public archive::GameSink {
 public:
  StatsSink(const Request& request, Statistics& total)
      : request_(request), total_(total), lists_(lists_for(total.question)) {}

  void add(record::Record& record) override {
    Subject game{record, outcome_of(record), request_.aliases, request_.openings};
    const Sections sections = request_.sections;
    ++part_.games;
    if (sections.has(Section::overview)) count_overview(record, game.outcome, part_);
    if (sections.has(Section::moves)) count_moves(record.verdict(), part_.counters);
    if (sections.has(Section::draws)) count_draws(record.verdict(), game.outcome.result, part_.counters);
    if (sections.has(Section::quality)) count_quality(record, game.outcome, part_);
    if (sections.has(Section::clocks)) part_.clocks.add(record, scratch_);
    for (const List list : lists_) add_to(list, game);
  }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override {
    total_.add(part_);
    part_.clear();
    return batch::Flow::go_on;
  }

 private:
  void add_to(List list, Subject& game) {
    if (list == List::groups) {
      request_.by.add(game, part_[list], scratch_);
    } else if (list == List::next_moves) {
      count_next_move(game.record.verdict(), game.outcome, *request_.explore, part_[list], scratch_);
    } else {
      grouping_of(list, total_.question).make_key(game, chess::white, scratch_);
      if (scratch_.size() > most_bounded_key_bytes) return;
      part_[list][scratch_.view()] += Score::of(game.outcome, chess::white);
    }
  }

  const Request& request_;
  Statistics& total_;
  std::vector<List> lists_;
  Statistics part_;
  text::Buffer scratch_;
};

}  // namespace

Statistics collect(archive::Reading reading, const Request& request) {
  reading.provide(request.by.needs());
  reading.keep_comments |= request.sections.has(Section::clocks);
  Statistics total;
  total.question = {request.sections, request.by, request.explore, request.openings.digest(),
                    request.aliases.digest()};
  const std::size_t failed = archive::read_games(reading, [&] { return std::make_unique<StatsSink>(request, total); });
  total.failed_inputs = failed;
  total.trim();
  return total;
}

}  // namespace pgnkit::stats
