#include "stats/html.h"

#include <algorithm>
#include <array>
#include <utility>

#include "chess/fen.h"
#include "chess/san.h"
#include "chess/wording.h"
#include "report/svg.h"
#include "stats/charts.h"
#include "stats/markup.h"
#include "stats/style.h"
#include "text/decimal.h"

namespace pgnkit::stats {
namespace {

using text::grouped;

// How many rows a list gets unless the user says.
constexpr std::size_t top_time_controls = 6, top_openings = 15, top_groups = 100;

constexpr std::size_t most_time_columns = 60;
constexpr std::size_t most_clock_columns = 80;

/// Tints the square that a faulty move aims at. Where it comes from is often the very fault.
std::optional<chess::Move> marker_for(std::string_view written) {
  const std::optional<chess::San> san = chess::parse_san(written);
  if (!san || san->form == chess::San::castling || san->form == chess::San::null) return std::nullopt;
  return chess::Move{san->to, san->to, san->role, chess::no_role, chess::no_role, chess::Move::normal};
}

class Page {
 public:
  Page(const Statistics& statistics, const Selection& selection, const Write& write)
      : statistics_(statistics), counters_(statistics.counters), selection_(selection), write_(write) {}

  void write(std::string_view title) {
    const std::vector<Chapter> chapters = chapters_to_show();
    write_head(title);
    out_ << "<nav>";
    for (const Chapter& chapter : chapters)
      out_ << "<a href=\"#" << chapter.id << "\">" << Escaped{chapter.title} << "</a>";
    out_ << "</nav></header>\n<main>\n";
    write_figures();
    for (const Chapter& chapter : chapters) {
      out_ << "<section id=\"" << chapter.id << "\"><h2>" << Escaped{chapter.title}
           << "</h2><div class=\"cards\">\n";
      (this->*chapter.write)();
      out_ << "</div></section>\n";
    }
    out_ << "</main>\n<footer>Made with pgn-stats, a part of pgnkit.</footer>\n</body>\n</html>\n";
    write_(out_.view());
  }

 private:
  struct Chapter {
    std::string_view id;
    std::string title;
    void (Page::*write)();
  };

  bool has(Section section) const { return statistics_.question.sections.has(section); }

  std::vector<Chapter> chapters_to_show() const {
    std::vector<Chapter> chapters;
    const auto add_if = [&](bool wanted, Chapter chapter) {
      if (wanted && statistics_.games != 0) chapters.push_back(std::move(chapter));
    };
    const Question& question = statistics_.question;
    add_if(has(Section::overview), {"overview", "Overview", &Page::write_overview});
    add_if(!question.by.dimensions().empty(), {"groups", title_of(question.by), &Page::write_groups});
    add_if(question.explore.has_value(), {"next-moves", "Next moves", &Page::write_next_moves});
    add_if(statistics_.knows_any(List::openings), {"openings", "Openings", &Page::write_openings});
    add_if(has(Section::moves), {"moves", "On the board", &Page::write_moves});
    add_if(has(Section::draws), {"draws", "Draws", &Page::write_draws});
    add_if(time_left_sheet(statistics_.clocks).size != 0, {"clocks", "Clock use", &Page::write_clocks});
    add_if(has(Section::quality), {"quality", "Data quality", &Page::write_quality});
    return chapters;
  }

  void write_head(std::string_view title) {
    if (title.empty()) title = "Chess statistics";
    out_ << R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>)" << Escaped{title}
         << "</title>\n<style>" << style_sheet << "</style>\n</head>\n<body>\n";
    out_ << "<header><h1>" << Escaped{title} << "</h1><p>"
         << text::counted(statistics_.games, "game", "games");
    if (const std::string period = period_of(statistics_); !period.empty()) out_ << ", " << period;
    out_ << "</p>";
    if (statistics_.failed_inputs != 0) {
      out_ << R"(<p class="warning">)" << text::counted(statistics_.failed_inputs, "input", "inputs")
           << " could not be read to the end.</p>";
    }
  }

  void card(std::string_view title, std::string_view note, auto content, std::string_view kind = "") {
    out_ << "<div class=\"card " << kind << "\">";
    if (!title.empty()) out_ << "<h3>" << Escaped{title} << "</h3>";
    if (!note.empty()) out_ << R"(<p class="note">)" << Escaped{note} << "</p>";
    content();
    out_ << "</div>\n";
  }

  void bars_card(std::string_view title, std::string_view note, const Bins& bins, Count whole) {
    if (!bins.empty() && whole != 0) card(title, note, [&] { write_bars(out_, bins, whole); });
  }

  void table_card(std::string_view title, std::string_view note, const Sheet& sheet) {
    if (sheet.size != 0) card(title, note, [&] { write_table(out_, sheet, write_); });
  }

  void histogram_card(std::string_view title, std::string_view note, const Bins& bins) {
    if (bins.size() < 2) return;
    std::vector<Column> columns;
    for (const Bin& bin : bins) {
      columns.push_back(
          {static_cast<double>(bin.count), bin.tick, bin.serial, bin.label + ": " + grouped(bin.count)});
    }
    card(title, note, [&] { write_columns(out_, columns, "", fmt::format("{}. {}", title, note)); });
  }

  Score whites_score(Series results = Series::results) const {
    using enum pgn::GameResult;
    return {.wins = counters_.at(results, white_wins),
            .draws = counters_.at(results, draw),
            .losses = counters_.at(results, black_wins)};
  }

  void write_result_bar(const Score& whites) {
    if (whites.finished() == 0) return;
    write_split(out_, whites, chess::white);
    out_
        << R"(<p class="legend"><span><i class="white"></i>White wins</span><span><i class="drawn"></i>Draws</span>)"
        << R"(<span><i class="black"></i>Black wins</span></p>)";
  }

  void write_figures() {
    if (!has(Section::overview) || statistics_.games == 0) return;
    const auto figure = [this](std::string_view label, const std::string& value) {
      out_ << "<div><dt>" << label << "</dt><dd>" << Escaped{value} << "</dd></div>";
    };
    const Score score = whites_score();
    out_ << R"(<dl class="figures">)";
    figure("Games", grouped(statistics_.games));
    figure("White's score", percent(Figures::of(score).score));
    figure("Drawn", percent(ratio(score.draws, statistics_.games)));
    figure("Moves a game",
           decimal(ratio(counters_.sum(Series::plies), 2 * counters_.sum(Series::lengths)), 1));
    if (const auto rating = ratio(counters_.sum(Series::rating_sum), counters_.sum(Series::ratings)))
      figure("Mean rating", decimal(rating, 0));
    if (has(Section::quality)) figure("Faulty games", grouped(validity_of(counters_)[1].count));
    out_ << "</dl>\n";
  }

  void write_overview() {
    const Count games = statistics_.games;
    card("Results",
         whites_score().finished() != games ? "The bar at the top leaves out unfinished games" : "", [&] {
           write_result_bar(whites_score());
           write_bars(out_, results_of(counters_), games);
         });
    histogram_card("Games over time", "Games with a date", time_bins(statistics_, most_time_columns));
    histogram_card("Length",
                   fmt::format("Games by their number of moves; the longest has {}",
                               grouped((statistics_.longest_plies + 1) / 2)),
                   length_bins(counters_, 4, 140));
    histogram_card("Ratings", "Both players of each game, in bands of 100", rating_bins(counters_, 100));
    for (const auto& [title, list] : {std::pair{"Speed", List::speeds},
                                      {"Time controls", List::time_controls},
                                      {"Termination", List::terminations}}) {
      if (!statistics_.knows_any(list)) continue;
      bars_card(title, "", sizes_of({statistics_, list, selection_.or_top(top_time_controls)}, games), games);
    }
    bars_card("Final position", "", endings_of(counters_), counters_.sum(Series::endings));
  }

  void scores_card(List list, std::size_t top, std::optional<chess::Color> side, std::string_view kind) {
    const Listing listing(statistics_, list, selection_.or_top(top));
    std::string note = view_of(listing, statistics_.question);
    note.front() = static_cast<char>(note.front() - 'a' + 'A');
    note += ". The bars show wins, draws and losses.";
    const auto split = [&](std::size_t row) { write_split(out_, listing.rows[row]->score, side); };
    card("", note, [&] { write_table(out_, score_sheet(listing), write_, split); }, kind);
  }

  void write_groups() {
    const bool is_whites = statistics_.question.by.view() == Grouping::View::white;
    scores_card(List::groups, top_groups, is_whites ? std::optional{chess::white} : std::nullopt, "wide");
  }

  void write_openings() { scores_card(List::openings, top_openings, chess::white, "wide"); }

  void write_next_moves() {
    const chess::Position& position = *statistics_.question.explore;
    card(
        "", fmt::format("{} to move", chess::player_name(position.turn())),
        [&] { out_ << report::to_svg(position); }, "position");
    scores_card(List::next_moves, top_groups, position.turn(), "");
  }

  void write_moves() {
    card("Where the pieces go", "Each square's share of the moves, in per cent",
         [&] { write_heat_maps(out_, counters_); });
    table_card("Captures and special moves", "", moves_sheet(statistics_));
  }

  void write_draws() {
    bars_card("Why games were drawn", "By the final position; a draw by agreement is none of these",
              draw_causes_of(counters_), counters_.sum(Series::draws));
    card("Claims passed up", "Games that went on after a draw could be claimed, and how they ended", [this] {
      write_table(out_, claims_sheet(counters_), write_);
      Score both = whites_score(Series::threefold_passed_up);
      both += whites_score(Series::fifty_passed_up);
      write_result_bar(both);
    });
  }

  void write_clocks() {
    std::array<Count, clock_speeds.size()> most_timed{};
    for (std::size_t speed = 1; speed < clock_speeds.size(); ++speed) {
      for (const ClockSums& sums : statistics_.clocks.by_move(speed))
        most_timed[speed] = std::max(most_timed[speed], sums.timed_moves);
    }
    // A chart of a few stray games would show only noise.
    const Count enough = std::clamp<Count>(std::ranges::max(most_timed), 1, 50);
    for (std::size_t speed = 1; speed < clock_speeds.size(); ++speed) {
      if (most_timed[speed] >= enough) write_thinking_time(speed, most_timed[speed]);
    }
    out_ << R"(</div><div class="cards roomy">)";
    table_card("Mean time for a move", "By speed and move number", thinking_time_sheet(statistics_.clocks));
    table_card("Mean time on the clock", "By speed and move number", time_left_sheet(statistics_.clocks));
  }

  void write_thinking_time(std::size_t speed, Count most_timed) {
    const std::vector<ClockSums>& moves = statistics_.clocks.by_move(speed);
    const bool in_hours = clock_speeds[speed] == "correspondence";
    std::vector<Column> columns{{0, "0", 0, ""}};
    for (std::size_t move = 1; move <= most_clock_columns; ++move) {
      const ClockSums& sums = moves[move - 1];
      const auto mean_ms = ratio(sums.spent_ms, sums.timed_moves);
      // The few games that last longest would only add noise.
      const bool is_sound = mean_ms && sums.timed_moves >= most_timed / 20;
      columns.push_back({is_sound ? *mean_ms / (in_hours ? 3.6e6 : 1e3) : 0, std::to_string(move), move,
                         fmt::format("Move {}: {}, of {}", move, duration(mean_ms),
                                     text::counted(sums.timed_moves, "move", "moves"))});
    }
    while (!columns.empty() && columns.back().height == 0) columns.pop_back();
    if (columns.empty()) return;
    const std::string title = fmt::format("Thinking time in {}", clock_speeds[speed]);
    card(title, "The mean, by move number",
         [&] { write_columns(out_, columns, in_hours ? " h" : " s", title); });
  }

  void write_quality() {
    card("Games and findings", "A faulty game cannot have been played as it is written", [this] {
      write_bars(out_, validity_of(counters_), statistics_.games);
      if (!statistics_.findings.empty()) write_table(out_, findings_sheet(statistics_), write_);
    });
    bars_card("Missing tags", "Absent, or with no real value", missing_tags_of(counters_), statistics_.games);
    if (statistics_.first_faults.empty()) return;
    const auto faults = [this] {
      out_ << R"(<div class="faults">)";
      for (const Fault& fault : statistics_.first_faults) write_fault(fault);
      out_ << "</div>";
    };
    card("The first faults", "The position in which each arose; pgn-check lists them all", faults, "wide");
  }

  void write_fault(const Fault& fault) {
    out_ << R"(<figure class="fault">)";
    const std::optional<chess::Position> position = chess::read_fen(fault.fen).position;
    if (position) out_ << report::to_svg(*position, {.last_move = marker_for(fault.move)});
    out_ << "<figcaption><p><code>" << Escaped{FindingKind{"", fault.code, fault.reason}.name()}
         << "</code></p><p>";
    if (!fault.move.empty()) {
      out_ << "<b>" << (position ? chess::move_label(position->plies_since_move_one()) + ' ' : "")
           << Escaped{fault.move} << ":</b> ";
    }
    out_ << Escaped{fault.message} << R"(</p><p class="note">)";
    if (!fault.white.empty() || !fault.black.empty()) {
      out_ << Escaped{fault.white.empty() ? "?" : fault.white} << " – "
           << Escaped{fault.black.empty() ? "?" : fault.black} << ", ";
    }
    if (!fault.event.empty()) out_ << Escaped{fault.event} << ", ";
    const std::string file =
        fault.source == "-" ? "the input" : fault.source.substr(fault.source.rfind('/') + 1);
    out_ << "byte " << grouped(fault.offset) << " of " << Escaped{file} << "</p></figcaption></figure>\n";
  }

  const Statistics& statistics_;
  const Counters& counters_;
  const Selection& selection_;
  const Write& write_;
  text::Buffer out_;
};

}  // namespace

void write_html(const Statistics& statistics, const Selection& selection, std::string_view title,
                const Write& write) {
  Page(statistics, selection, write).write(title);
}

}  // namespace pgnkit::stats
