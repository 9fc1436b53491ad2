#include "stats/charts.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/markup.h"
#include "text/decimal.h"

namespace pgnkit::stats {
namespace {

constexpr int most_grid_steps = 4;

Rounded per_cent(double part, double whole) {
  return {whole > 0 ? std::min(100 * part / whole, 100.0) : 0, 1};
}
Rounded per_cent(Count part, Count whole) {
  return per_cent(static_cast<double>(part), static_cast<double>(whole));
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

/// "0.5", "800", "20k", "1.5M".
std::string compact(double number) {
  for (const auto& [size, letter] : {std::pair{1e9, "G"}, {1e6, "M"}, {1e3, "k"}}) {
    if (number >= size) return fmt::format("{:g}{}", number / size, letter);
  }
  return fmt::format("{:g}", number);
}

void write_heat_map(text::Buffer& out, std::string_view label, std::span<const Count> squares, bool chosen) {
  const Count most = std::ranges::max(squares);
  const Count total = sum_of(squares);
  out.format(R"(<input type="radio" name="heat" id="heat-{0}"{1}><label for="heat-{0}">{0}</label>)", label,
             chosen ? " checked" : "");
  out << R"(<div class="heat" data-map=")" << label << R"(">)";
  for (int rank = 7; rank >= 0; --rank) {
    out << "<b>" << chess::rank_digit(rank) << "</b>";
    for (int file = 0; file < 8; ++file) {
      const chess::Square square = chess::square_at(file, rank);
      const Rounded heat = per_cent(squares[square], most);
      out << "<i" << (heat.value > 62 ? R"( class="hot")" : "") << R"( style="--v:)" << heat
          << R"(%" title=")" << name(square) << ": " << text::grouped(squares[square]) << R"(">)";
      if (squares[square] != 0) out << per_cent(squares[square], total);
      out << "</i>";
    }
  }
  out << "<b></b>";
  for (int file = 0; file < 8; ++file) out << "<b>" << chess::file_letter(file) << "</b>";
  out << "</div>\n";
}

}  // namespace

void write_columns(text::Buffer& out, const std::vector<Column>& columns, std::string_view unit,
                   std::string_view description) {
  const double highest = std::ranges::max_element(columns, {}, &Column::height)->height;
  const double step = round_step(std::max(highest / most_grid_steps, unit.empty() ? 1 : 0.01));
  const int steps = std::max(1, static_cast<int>(std::ceil(highest / step)));
  out << R"(<div class="chart" role="img" aria-label=")" << Escaped{description}
      << R"("><div class="scale">)";
  for (int line = steps; line >= 0; --line)
    out << "<div><span>" << compact(line * step) << (line != 0 ? unit : "") << "</span></div>";
  out << R"(</div><div class="columns">)";
  // As many as a phone has room for.
  const double most_ticks = columns.back().tick.size() > 5 ? 4 : 7;
  const auto stride =
      static_cast<std::size_t>(round_step(std::max(1.0, static_cast<double>(columns.size()) / most_ticks)));
  for (const Column& column : columns) {
    out << R"(<div title=")" << Escaped{column.tip} << R"(">)";
    if (column.height > 0)
      out << R"(<i style="height:)" << per_cent(column.height, steps * step) << R"(%"></i>)";
    if (column.serial % stride == 0) out << "<span>" << Escaped{column.tick} << "</span>";
    out << "</div>";
  }
  out << "</div></div>\n";
}

void write_bars(text::Buffer& out, const Bins& bins, Count whole) {
  out << R"(<table class="bars">)";
  for (const Bin& bin : bins) {
    out << R"(<tr><th scope="row">)" << Escaped{bin.label} << R"(</th><td class="bar"><div>)";
    if (bin.count != 0) out << R"(<i style="width:)" << per_cent(bin.count, whole) << R"(%"></i>)";
    out << "</div></td><td>" << text::grouped(bin.count) << "</td><td>"
        << Escaped{percent(ratio(bin.count, whole))} << "</td></tr>\n";
  }
  out << "</table>\n";
}

void write_split(text::Buffer& out, const Score& score, std::optional<chess::Color> color) {
  const chess::Color side = color.value_or(chess::white);
  out << (color ? R"(<div class="split">)" : R"(<div class="split own">)");
  for (const auto& [kind, games] :
       {std::pair{name(side), score.wins}, {"drawn", score.draws}, {name(~side), score.losses}}) {
    if (games == 0) continue;
    const Rounded share = per_cent(games, score.finished());
    out << R"(<i class=")" << kind << R"(" style="width:)" << share << R"(%">)";
    if (share.value >= 18) out << Rounded{share.value, 0} << '%';
    out << "</i>";
  }
  out << "</div>";
}

void write_table(text::Buffer& out, const Sheet& sheet, const Write& write,
                 const std::function<void(std::size_t)>& chart) {
  const auto chart_follows = [&](std::size_t column) { return chart && column == sheet.label_columns; };
  out << R"(<div class="scroll" tabindex="0"><table class="sheet"><thead><tr>)";
  for (std::size_t column = 0; column < sheet.headings.size(); ++column) {
    out << (column < sheet.label_columns ? R"(<th class="label">)" : "<th>")
        << Escaped{sheet.headings[column]} << "</th>";
    if (chart_follows(column)) out << R"(<th class="label">Results</th>)";
  }
  out << "</tr></thead><tbody>\n";
  for (std::size_t index = 0; index < sheet.size; ++index) {
    const Row row = sheet.row(index);
    out << (row.front().starts_with("  ") ? R"(<tr class="part">)" : "<tr>");
    for (std::size_t column = 0; column < row.size(); ++column) {
      const bool is_long = row[column].size() > 20;
      out << (column >= sheet.label_columns ? "<td>"
              : is_long                     ? R"(<td class="label long">)"
                                            : R"(<td class="label">)")
          << Escaped{row[column]} << "</td>";
      if (!chart_follows(column)) continue;
      out << R"(<td class="results">)";
      chart(index);
      out << "</td>";
    }
    pass_on_if_full(out << "</tr>\n", write);
  }
  out << "</tbody></table></div>\n";
  if (!sheet.note.empty()) out << R"(<p class="note">)" << Escaped{sheet.note} << "</p>\n";
}

void write_heat_maps(text::Buffer& out, const Counters& counters) {
  constexpr std::array<std::string_view, 6> role_labels{"Pawn", "Knight", "Bishop", "Rook", "Queen", "King"};
  std::array<Count, 64> all{};
  for (const chess::Role role : chess::all_roles) {
    std::ranges::transform(all, counters[squares_of(role)], all.begin(), std::plus{});
  }
  out << R"(<div class="maps">)";
  write_heat_map(out, "All", all, /*chosen=*/true);
  write_heat_map(out, "Captures", counters[Series::capture_squares], /*chosen=*/false);
  for (const chess::Role role : chess::all_roles) {
    write_heat_map(out, role_labels[role - chess::pawn], counters[squares_of(role)], /*chosen=*/false);
  }
  out << "</div>\n";
}

}  // namespace pgnkit::stats
