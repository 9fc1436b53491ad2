// The parts of the web page. They are plain HTML that style.h lays out, so their text stays
// readable at any width, and needs no script.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stats/sheets.h"
#include "text/buffer.h"

namespace pgnkit::stats {

struct Column {
  double height;
  std::string tick;
  std::size_t serial;  ///< ticks are shown where this is round
  std::string tip;     ///< shown under the pointer
};

/// `unit` follows the numbers on the scale.
void write_columns(text::Buffer& out, const std::vector<Column>& columns, std::string_view unit,
                   std::string_view description);

/// A labelled bar for each bin, with its count and its share of `whole`.
void write_bars(text::Buffer& out, const Bins& bins, Count whole);

/// One bar of wins, draws and losses. `color` is that of the pieces with which they were all scored, if any.
void write_split(text::Buffer& out, const Score& score, std::optional<chess::Color> color);

/// `chart` writes a further cell, behind the first number, for the row with that index.
void write_table(text::Buffer& out, const Sheet& sheet, const Write& write,
                 const std::function<void(std::size_t)>& chart = {});

/// A board for all moves, one for captures and one for each role, of which the reader picks one.
void write_heat_maps(text::Buffer& out, const Counters& counters);

}  // namespace pgnkit::stats
