#include "stats/table.h"

#include <algorithm>

#include "stats/sheets.h"
#include "text/decimal.h"
#include "text/encoding.h"

namespace pgnkit::stats {
namespace {

/// Of a list that is one section among several.
constexpr std::size_t usual_top = 10;

class TableReport {
 public:
  TableReport(const Statistics& statistics, const Selection& selection, const report::Palette& palette,
              const Write& write)
      : statistics_(statistics),
        counters_(statistics.counters),
        selection_(selection),
        palette_(palette),
        write_(write) {}

  void write() {
    const Question& question = statistics_.question;
    const Sections sections = question.sections;
    write_headline();
    if (statistics_.games != 0) {
      if (sections.has(Section::overview)) write_overview();
      if (sections.has(Section::moves)) write_sheet(moves_sheet(statistics_));
      if (sections.has(Section::draws)) write_draws();
      if (sections.has(Section::quality)) write_quality();
      if (sections.has(Section::clocks)) write_clocks();
      if (sections.has(Section::openings)) {
        write_scores(List::openings, sections == Sections::only(Section::openings)
                                         ? selection_
                                         : selection_.or_top(usual_top));
      }
      if (question.explore) write_scores(List::next_moves, selection_);
      if (!question.by.dimensions().empty()) write_scores(List::groups, selection_);
    }
    write_(out_.view());
  }

 private:
  void write_headline() {
    out_ << palette_.bold << text::counted(statistics_.games, "game", "games") << palette_.plain;
    if (statistics_.question.sections.has(Section::overview)) {
      out_ << ", " << text::counted(counters_.sum(Series::plies), "ply", "plies");
    }
    if (const std::string period = period_of(statistics_); !period.empty()) out_ << ", " << period;
    if (statistics_.question.explore) {
      Count reached = 0;
      for (const Group& group : statistics_[List::next_moves].all()) reached += group.score.games();
      out_ << "; " << text::grouped(reached) << " reached " << statistics_.question.explored_epd();
    }
    if (statistics_.failed_inputs != 0) {
      out_ << "; " << text::counted(statistics_.failed_inputs, "input", "inputs")
           << " could not be read to the end";
    }
    out_ << '\n';
  }

  void write_overview() {
    const Count games = statistics_.games;
    write_sheet(share_sheet("Result", "Games", results_of(counters_), games));
    const Count replayed = counters_.sum(Series::lengths);
    write_sheet(share_sheet("Final position", "Games", endings_of(counters_), replayed));

    Sheet lengths = share_sheet("Length in moves", "Games", length_bins(counters_, 20, 120), replayed);
    lengths.note = fmt::format(
        "in plies: mean {}, median {}, longest {}", decimal(ratio(counters_.sum(Series::plies), replayed), 1),
        decimal(median_length(counters_), 0), text::grouped(statistics_.longest_plies));
    write_sheet(lengths);

    const Count rated = counters_.sum(Series::ratings);
    Sheet ratings = share_sheet("Rating", "Sides", rating_bins(counters_, 200), rated);
    ratings.note = "mean " + decimal(ratio(counters_.sum(Series::rating_sum), rated), 0);
    write_sheet(ratings);

    for (const auto& [title, list] : {std::pair{"Speed", List::speeds},
                                      {"Time control", List::time_controls},
                                      {"Termination", List::terminations}}) {
      if (!statistics_.knows_any(list)) continue;
      write_sheet(share_sheet(title, "Games",
                              sizes_of({statistics_, list, selection_.or_top(usual_top)}, games), games));
    }
    write_sheet(share_sheet("Played in", "Games", time_bins(statistics_, 12), games));
  }

  void write_draws() {
    write_sheet(share_sheet("Drawn by", "Games", draw_causes_of(counters_), counters_.sum(Series::draws)));
    write_sheet(claims_sheet(counters_));
  }

  void write_quality() {
    write_sheet(share_sheet("Data quality", "Games", validity_of(counters_), statistics_.games));
    write_sheet(findings_sheet(statistics_));
    write_sheet(share_sheet("Missing tag", "Games", missing_tags_of(counters_), statistics_.games));
  }

  void write_clocks() {
    const Sheet thinking = thinking_time_sheet(statistics_.clocks);
    if (thinking.size == 0 && statistics_.question.sections == Sections::only(Section::clocks)) {
      out_ << "\nNo game has clock times.\n";
    }
    write_sheet(thinking);
    write_sheet(time_left_sheet(statistics_.clocks));
  }

  void write_scores(List list, const Selection& selection) {
    if (list == List::openings && !statistics_.knows_any(list)) {
      out_ << "\nNo opening is known; --openings FILE names them by position.\n";
      return;
    }
    const Listing listing(statistics_, list, selection);
    Sheet sheet = score_sheet(listing);
    sheet.note.append(sheet.note.empty() ? "" : "; ").append(view_of(listing, statistics_.question));
    if (sheet.size == 0 && listing.left_out != 0)
      out_ << "\nNo group has " << selection.min_games << " games.\n";
    write_sheet(sheet);
  }

  void write_sheet(const Sheet& sheet) {
    if (sheet.size == 0) return;
    std::vector<std::size_t> widths(sheet.headings.size());
    const auto measure = [&widths](const Row& row) {
      for (std::size_t i = 0; i < row.size(); ++i)
        widths[i] = std::max(widths[i], text::display_width(row[i]));
    };
    measure(sheet.headings);
    for (std::size_t i = 0; i < sheet.size; ++i) measure(sheet.row(i));

    const auto write_row = [&](const Row& row) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string padding(widths[i] - text::display_width(row[i]), ' ');
        const bool is_label = i < sheet.label_columns;
        out_ << (i != 0 ? "  " : "") << (is_label ? "" : padding) << text::printable(row[i])
             << (is_label ? padding : "");
      }
    };
    out_ << '\n' << palette_.bold;
    write_row(sheet.headings);
    out_ << palette_.plain << '\n';
    for (std::size_t i = 0; i < sheet.size; ++i) {
      write_row(sheet.row(i));
      pass_on_if_full(out_ << '\n', write_);
    }
    if (!sheet.note.empty()) out_ << palette_.cyan << '(' << sheet.note << ')' << palette_.plain << '\n';
  }

  const Statistics& statistics_;
  const Counters& counters_;
  const Selection& selection_;
  const report::Palette& palette_;
  const Write& write_;
  text::Buffer out_;
};

}  // namespace

void write_tables(const Statistics& statistics, const Selection& selection, const report::Palette& palette,
                  const Write& write) {
  TableReport(statistics, selection, palette, write).write();
}

}  // namespace pgnkit::stats
