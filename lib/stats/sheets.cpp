#include "stats/sheets.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "chess/wording.h"
#include "stats/key.h"
#include "text/decimal.h"
#include "text/encoding.h"

namespace pgnkit::stats {
namespace {

using text::grouped;

constexpr std::string_view nothing = "–";
constexpr const char* no_value = "(none)";
constexpr std::size_t longest_label = 80;

std::string label_of(const record::Value& value, const Dimension& dimension, List list) {
  if (record::is_missing(value)) return list == List::next_moves ? "(game over)" : no_value;
  if (const auto* words = std::get_if<std::string_view>(&value))
    return text::shortened(*words, longest_label);
  text::Buffer label;
  record::write_plain(label, value);
  if (dimension.band_width != 1) label << "–" << std::get<std::int64_t>(value) + dimension.band_width - 1;
  return std::string(label.view());
}

Row labels_of(const Group& group, const Listing& listing) {
  Row labels;
  std::string_view key = group.key;
  for (const Dimension& dimension : listing.grouping.dimensions()) {
    labels.push_back(label_of(take_from_key(key), dimension, listing.list));
  }
  // People read a move's SAN, and know an opening by its code if it has no name.
  if (listing.list == List::next_moves) labels.pop_back();
  if (listing.list == List::openings && labels[0] != no_value && labels[1] == no_value) labels[1].clear();
  return labels;
}

std::string signed_elo(std::optional<double> elo, std::string_view unbounded) {
  if (!elo) return std::string(unbounded);
  return (*elo >= 0.5 ? "+" : "") + decimal(elo, 0);
}

void add_figures(Row& row, const Score& score, const Listing& listing) {
  const Figures figures = Figures::of(score);
  row.insert(row.end(), {grouped(score.games()), grouped(score.wins), grouped(score.draws),
                         grouped(score.losses), percent(figures.score)});
  row.push_back(figures.score
                    ? decimal(100 * *figures.score_low, 1) + "–" + decimal(100 * *figures.score_high, 1) + '%'
                    : percent({}));
  if (listing.grouping.view() == Grouping::View::first_by_name) {
    row.push_back(signed_elo(figures.elo_difference, nothing));
    row.push_back(figures.score
                      ? signed_elo(figures.elo_low, "-∞") + " to " + signed_elo(figures.elo_high, "+∞")
                      : percent({}));
  } else if (listing.list == List::groups) {
    row.push_back(decimal(figures.mean_rating, 0));
    row.push_back(decimal(figures.performance, 0));
  }
}

Sheet clock_sheet(const ClockUse& clocks, Row headings, auto fill) {
  std::vector<Row> rows;
  for (std::size_t speed = 1; speed <= clock_speeds.size(); ++speed) {
    const std::size_t unknown_last = speed % clock_speeds.size();
    if (clocks.by_move(unknown_last).empty()) continue;
    rows.push_back({unknown_last != 0 ? std::string(clock_speeds[speed]) : no_value});
    fill(rows.back(), std::span(clocks.by_move(unknown_last)));
  }
  return Sheet::of(std::move(headings), std::move(rows));
}

}  // namespace

Sheet Sheet::of(Row headings, std::vector<Row> rows, std::size_t label_columns) {
  const std::size_t size = rows.size();
  return {std::move(headings), label_columns, size,
          [rows = std::move(rows)](std::size_t i) { return rows[i]; }};
}

std::string decimal(std::optional<double> number, int places) {
  if (!number) return std::string(nothing);
  text::Buffer digits;
  return std::string((digits << Rounded{*number, places}).view());
}

std::string percent(std::optional<double> share) {
  if (!share) return std::string(nothing);
  // Rounding must not make "nearly all" into "all", nor "a few" into "none".
  if (*share > 0 && *share < 0.0005) return "<0.1%";
  return *share < 1 && *share >= 0.9995 ? ">99.9%" : decimal(100 * *share, 1) + '%';
}

std::string duration(std::optional<double> milliseconds) {
  if (!milliseconds) return std::string(nothing);
  const double seconds = *milliseconds / 1000;
  if (seconds < 59.95) return decimal(seconds, 1) + " s";
  const auto whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60) : decimal(seconds / 3600, 1) + " h";
}

Bins results_of(const Counters& counters, Series series) {
  const Bins bins = labelled(counters, series, {"Unfinished", "White wins", "Black wins", "Draws"});
  return {bins[1], bins[3], bins[2], bins[0]};
}

Bins endings_of(const Counters& counters) {
  Bins bins = labelled(counters, Series::endings,
                       {"None of these", "Checkmate", "Stalemate", "Insufficient material"});
  std::ranges::rotate(bins, bins.begin() + 1);
  return bins;
}

Bins draw_causes_of(const Counters& counters) {
  Bins bins = labelled(counters, Series::draws,
                       {"Stalemate", "Insufficient material", "Threefold repetition", "Fifty moves",
                        "None of these", "Faulty or not checked"});
  if (bins.back().count == 0) bins.pop_back();
  return bins;
}

Bins validity_of(const Counters& counters) {
  return labelled(counters, Series::validity, {"Valid", "Faulty", "Not checked"});
}

Bins missing_tags_of(const Counters& counters) {
  Bins bins;
  for (std::size_t i = 0; i < counters[Series::missing_tags].size(); ++i) {
    const Count games = counters.at(Series::missing_tags, i);
    if (games != 0) bins.push_back({shape_of(Series::missing_tags).label(i), games});
  }
  return bins;
}

Bins sizes_of(const Listing& listing, Count games) {
  Bins bins;
  Count listed = 0;
  for (const Group* group : listing.rows) {
    bins.push_back({labels_of(*group, listing).front(), group->score.games()});
    listed += group->score.games();
  }
  if (games > listed) bins.push_back({"(others)", games - listed});
  std::ranges::stable_partition(bins, [](const Bin& bin) { return bin.label != no_value; });
  return bins;
}

Sheet share_sheet(std::string title, std::string unit, const Bins& bins, Count whole) {
  std::vector<Row> rows;
  for (const Bin& bin : bins)
    rows.push_back({bin.label, grouped(bin.count), percent(ratio(bin.count, whole))});
  return Sheet::of({std::move(title), std::move(unit), "Share"}, std::move(rows));
}

Sheet moves_sheet(const Statistics& statistics) {
  const Counters& counters = statistics.counters;
  std::vector<Row> rows;
  const auto add = [&](std::string label, Count count) {
    rows.push_back({std::move(label), grouped(count), decimal(ratio(100 * count, statistics.games), 1)});
  };
  const auto add_all = [&](std::string label, Series series, const std::vector<std::string_view>& kinds) {
    add(std::move(label), counters.sum(series));
    for (const Bin& bin : labelled(counters, series, kinds)) add("  " + bin.label, bin.count);
  };
  add_all("Captures", Series::captures, {"of pawns", "of knights", "of bishops", "of rooks", "of queens"});
  add_all("Castling", Series::castling,
          {"White, kingside", "White, queenside", "Black, kingside", "Black, queenside"});
  add_all("Promotions", Series::promotions, {"to a knight", "to a bishop", "to a rook", "to a queen"});
  add("En passant", counters.sum(Series::en_passant));
  return Sheet::of({"Moves", "Count", "In 100 games"}, std::move(rows));
}

Sheet claims_sheet(const Counters& counters) {
  std::vector<Row> rows;
  for (const auto& [label, series] :
       {std::pair{"Threefold", Series::threefold_passed_up}, {"Fifty moves", Series::fifty_passed_up}}) {
    rows.push_back({label, grouped(counters.sum(series))});
    for (const Bin& bin : results_of(counters, series)) rows.back().push_back(grouped(bin.count));
  }
  return Sheet::of({"Claim passed up", "Games", "1-0", "½-½", "0-1", "*"}, std::move(rows));
}

Sheet findings_sheet(const Statistics& statistics) {
  std::vector<Row> rows;
  rows.reserve(statistics.findings.size());
  for (const auto& [kind, count] : statistics.findings)
    rows.push_back({kind.name(), kind.severity, grouped(count)});
  return Sheet::of({"Finding", "Severity", "Count"}, std::move(rows), 2);
}

Sheet thinking_time_sheet(const ClockUse& clocks) {
  return clock_sheet(clocks, {"Time a move", "2–10", "11–20", "21–30", "31–40", "41–60", "61+"},
                     [](Row& row, std::span<const ClockSums> moves) {
                       std::size_t done = 0;
                       for (const std::size_t last : {10UL, 20UL, 30UL, 40UL, 60UL, last_clocked_move}) {
                         ClockSums sums;
                         while (done < last) sums += moves[done++];
                         row.push_back(duration(ratio(sums.spent_ms, sums.timed_moves)));
                       }
                     });
}

Sheet time_left_sheet(const ClockUse& clocks) {
  return clock_sheet(clocks, {"Time left after move", "1", "10", "20", "30", "40", "60"},
                     [](Row& row, std::span<const ClockSums> moves) {
                       for (const std::size_t move : {1, 10, 20, 30, 40, 60}) {
                         row.push_back(duration(ratio(moves[move - 1].left_ms, moves[move - 1].readings)));
                       }
                     });
}

Sheet score_sheet(const Listing& listing) {
  Row headings;
  for (const Dimension& dimension : listing.grouping.dimensions()) headings.push_back(dimension.name);
  if (listing.list == List::next_moves) headings = {"Move"};
  if (listing.list == List::openings) headings = {"ECO", "Opening"};
  const std::size_t label_columns = headings.size();
  headings.insert(headings.end(), {"Games", "Wins", "Draws", "Losses", "Score", "95% interval"});
  if (listing.grouping.view() == Grouping::View::first_by_name) {
    headings.insert(headings.end(), {"Elo", "95% interval"});
  } else if (listing.list == List::groups) {
    headings.insert(headings.end(), {"Rating", "Performance"});
  }
  const auto row = [&listing, columns = headings.size()](std::size_t i) {
    Row cells = labels_of(*listing.rows[i], listing);
    cells.reserve(columns);
    add_figures(cells, listing.rows[i]->score, listing);
    return cells;
  };
  return {std::move(headings), label_columns, listing.rows.size(), row,
          listing.left_out != 0 ? fmt::format("and {} more", grouped(listing.left_out)) : ""};
}

std::string title_of(const Grouping& grouping) {
  std::vector<std::string> names;
  for (const Dimension& dimension : grouping.dimensions()) names.push_back(dimension.name);
  return "By " + chess::listed(names);
}

std::string view_of(const Listing& listing, const Question& question) {
  if (listing.grouping.view() == Grouping::View::each_player) return "each game counts once for each player";
  if (listing.grouping.view() == Grouping::View::first_by_name)
    return "results are the player's against the opponent";
  const chess::Color side = listing.list == List::next_moves ? question.explore->turn() : chess::white;
  return fmt::format("results are {}'s", chess::player_name(side));
}

}  // namespace pgnkit::stats
