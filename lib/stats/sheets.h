// Statistics in words and tables for people, which the terminal and the web page both show.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "stats/bins.h"
#include "stats/listing.h"

namespace pgnkit::stats {

using Row = std::vector<std::string>;

/// Its cells may hold any text from the input.
struct Sheet {
  Row headings;
  std::size_t label_columns = 1;  ///< the others hold numbers
  std::size_t size = 0;
  std::function<Row(std::size_t)> row;  ///< on demand, as there may be millions
  std::string note = {};

  static Sheet of(Row headings, std::vector<Row> rows, std::size_t label_columns = 1);
};

/// "12.3%". Each of these writes a dash for nothing.
std::string percent(std::optional<double> share);
std::string decimal(std::optional<double> number, int places);
/// "4.2 s", "12:05", "3.5 h".
std::string duration(std::optional<double> milliseconds);

Bins results_of(const Counters& counters, Series series = Series::results);
Bins endings_of(const Counters& counters);
Bins draw_causes_of(const Counters& counters);
Bins validity_of(const Counters& counters);
/// Only those that some game lacks.
Bins missing_tags_of(const Counters& counters);
/// The games of each group, with one bin for all that are left out.
Bins sizes_of(const Listing& listing, Count games);

/// Each bin with its share of `whole`.
Sheet share_sheet(std::string title, std::string unit, const Bins& bins, Count whole);

Sheet moves_sheet(const Statistics& statistics);
Sheet claims_sheet(const Counters& counters);
Sheet findings_sheet(const Statistics& statistics);
Sheet thinking_time_sheet(const ClockUse& clocks);
Sheet time_left_sheet(const ClockUse& clocks);

/// Borrows the listing.
Sheet score_sheet(const Listing& listing);
/// "By player and year".
std::string title_of(const Grouping& grouping);
/// Whose wins they are.
std::string view_of(const Listing& listing, const Question& question);

}  // namespace pgnkit::stats
