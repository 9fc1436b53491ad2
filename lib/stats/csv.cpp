#include "stats/csv.h"

#include <utility>

#include "stats/json_names.h"
#include "stats/key.h"
#include "text/csv.h"

namespace pgnkit::stats {
namespace {

/// Calls `visit(name, value)` for each number of a row. A missing figure is an empty text.
void for_each_measure(const Score& score, const Grouping& grouping, auto visit) {
  visit("games", score.games());
  visit("wins", score.wins);
  visit("draws", score.draws);
  visit("losses", score.losses);
  visit("unfinished", score.unfinished);
  const Figures figures = Figures::of(score);
  for (const FigureColumn& column : figure_columns(grouping)) {
    const std::optional<double> figure = figures.*column.member;
    figure ? visit(column.name, Rounded{*figure, column.places}) : visit(column.name, std::string_view{});
  }
}

class CsvReport {
 public:
  explicit CsvReport(const Write& write) : write_(write) {}

  void write_wide(const Listing& listing) {
    std::string_view comma;
    for (const Dimension& dimension : listing.grouping.dimensions()) {
      text::write_cell(out_ << std::exchange(comma, ","), dimension.name);
    }
    for_each_measure({}, listing.grouping,
                     [this](std::string_view name, auto /*value*/) { out_ << ',' << name; });
    out_ << '\n';
    for (const Group* group : listing.rows) {
      comma = {};
      for (std::string_view key = group->key; !key.empty();) {
        cell_.clear();
        record::write_plain(cell_, take_from_key(key));
        text::write_cell(out_ << std::exchange(comma, ","), cell_.view());
      }
      for_each_measure(group->score, listing.grouping,
                       [this](std::string_view /*name*/, auto value) { out_ << ',' << value; });
      pass_on_if_full(out_ << '\n', write_);
    }
    write_(out_.view());
  }

  void write_long(const Statistics& statistics, const Selection& selection) {
    const Sections sections = statistics.question.sections;
    out_ << "table,key,measure,value\n";
    row("games", "", "count", statistics.games);
    for_each_series(sections, [&](Series series, const Shape& shape) {
      for (std::size_t i = 0; i < shape.size; ++i) {
        const Count count = statistics.counters.at(series, i);
        if (count != 0 || shape.labels <= Shape::words) row(shape.name, shape.label(i), "count", count);
      }
    });
    if (sections.has(Section::overview)) row("longest_plies", "", "count", statistics.longest_plies);
    for (const auto& [kind, count] : statistics.findings)
      row("findings", kind.name(), kind.severity + 's', count);
    statistics.clocks.for_each_move(
        [this](std::string_view speed, std::size_t move_number, const ClockSums& sums) {
          const std::string key = fmt::format("{}|{}", speed, move_number);
          for (const auto& sum : clock_sums) row("clocks", key, sum.name, sums.*sum.member);
        });
    for (const List list : lists_for(statistics.question)) write_long({statistics, list, selection});
    write_(out_.view());
  }

 private:
  void row(std::string_view table, std::string_view key, std::string_view measure, auto value) {
    text::write_cell(out_ << table << ',', key);
    text::write_cell(out_ << ',', measure);
    pass_on_if_full(out_ << ',' << value << '\n', write_);
  }

  void write_long(const Listing& listing) {
    for (const Group* group : listing.rows) {
      cell_.clear();
      std::string_view bar;
      for (std::string_view key = group->key; !key.empty();) {
        record::write_plain(cell_ << std::exchange(bar, "|"), take_from_key(key));
      }
      for_each_measure(group->score, listing.grouping, [&](std::string_view measure, auto value) {
        row(name(listing.list), cell_.view(), measure, value);
      });
    }
  }

  const Write& write_;
  text::Buffer out_;
  text::Buffer cell_;
};

}  // namespace

void write_csv(const Statistics& statistics, const Selection& selection, const Write& write) {
  const Sections sections = statistics.question.sections;
  const std::vector<List> lists = lists_for(statistics.question);
  if (lists.size() == 1 && (sections.empty() || sections == Sections::only(Section::openings))) {
    CsvReport(write).write_wide({statistics, lists.front(), selection});
  } else {
    CsvReport(write).write_long(statistics, selection);
  }
}

}  // namespace pgnkit::stats
