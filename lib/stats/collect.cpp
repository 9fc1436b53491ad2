#include "stats/collect.h"

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "stats/census.h"

namespace pgnkit::stats {
namespace {

using pgn::TagName;

/// One of the lists that come with a section. Neighbouring games mostly share a date or a time control,
/// so a game whose tags repeat those of the last one goes to its group without their being parsed.
class TagList {
 public:
  TagList(List list, const Question& question) : list_(list), grouping_(grouping_of(list, question)) {
    if (list == List::months) deciding_ = {TagName::date, TagName::utc_date};
    if (list == List::terminations) deciding_ = {TagName::termination};
    if (list == List::speeds || list == List::time_controls) deciding_ = {TagName::time_control};
  }

  void add(Subject& game, const Score& score, Statistics& part, text::Buffer& key) {
    if (!repeats_last(game.record.game())) {
      grouping_.make_key(game, chess::white, key);
      last_group_ = key.size() <= most_bounded_key_bytes ? &part[list_][key.view()] : nullptr;
    }
    if (last_group_ != nullptr) *last_group_ += score;
  }

  /// When the part's groups go.
  void forget() { last_group_ = nullptr; }

 private:
  bool repeats_last(const pgn::Game& game) {
    bool same = last_group_ != nullptr && !deciding_.empty();
    for (std::size_t i = 0; i < deciding_.size(); ++i) {
      const std::string_view value = game.raw_value(deciding_[i]);
      // The speed of "-" depends on the site.
      if (value == last_values_[i] && value != "-") continue;
      same = false;
      last_values_[i] = value;
    }
    return same;
  }

  List list_;
  const Grouping& grouping_;
  std::vector<TagName> deciding_;
  std::array<std::string, 2> last_values_;
  Score* last_group_ = nullptr;
};

class StatsSink final : public archive::GameSink {
 public:
  StatsSink(const Request& request, Statistics& total) : request_(request), total_(total) {
    for (const List list : lists_for(total.question)) {
      if (list != List::groups && list != List::next_moves) tag_lists_.emplace_back(list, total.question);
    }
  }

  void add(record::Record& record) override {
    Subject game{record, outcome_of(record), request_.aliases, request_.openings};
    const Sections sections = request_.sections;
    ++part_.games;
    if (sections.has(Section::overview)) count_overview(record, game.outcome, part_);
    if (sections.has(Section::moves)) count_moves(record.verdict(), part_.counters);
    if (sections.has(Section::draws)) count_draws(record.verdict(), game.outcome.result, part_.counters);
    if (sections.has(Section::quality)) count_quality(record, game.outcome, part_);
    if (sections.has(Section::clocks)) part_.clocks.add(record, scratch_);
    const Score whites = Score::of(game.outcome, chess::white);
    for (TagList& list : tag_lists_) list.add(game, whites, part_, scratch_);
    if (!request_.by.dimensions().empty()) request_.by.add(game, part_[List::groups], scratch_);
    if (request_.explore) {
      count_next_move(record.verdict(), game.outcome, *request_.explore, part_[List::next_moves], scratch_);
    }
  }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override {
    total_.add(part_);
    part_.clear();
    for (TagList& list : tag_lists_) list.forget();
    return batch::Flow::go_on;
  }

 private:
  const Request& request_;
  Statistics& total_;
  Statistics part_;
  std::vector<TagList> tag_lists_;
  text::Buffer scratch_;
};

}  // namespace

Statistics collect(archive::Reading reading, const Request& request) {
  reading.provide(request.by.needs());
  reading.keep_comments |= request.sections.has(Section::clocks);
  // Each chunk's groups are merged by one thread, so fewer chunks leave less that cannot be shared out.
  reading.settings.block_bytes *= 4;
  Statistics total;
  total.question = {request.sections, request.by, request.explore, request.openings.digest(),
                    request.aliases.digest()};
  const std::size_t failed =
      archive::read_games(reading, [&] { return std::make_unique<StatsSink>(request, total); });
  total.failed_inputs = failed;
  total.trim();
  return total;
}

}  // namespace pgnkit::stats
