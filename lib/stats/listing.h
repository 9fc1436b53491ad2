// Which groups are written, in which order, and with which figures. Every format shares this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "stats/statistics.h"
#include "text/buffer.h"

namespace pgnkit::stats {

enum class Order : std::uint8_t { games, key, score, performance };

/// For the lists that can be long: groups, next moves, openings and time controls.
struct Selection {
  std::optional<std::size_t> top = {};
  Count min_games = 0;
  /// Without one, `top` takes the largest groups, and they are in the order of their keys if those
  /// are numbers or dates.
  std::optional<Order> order = {};

  /// With a limit of its own in place of none.
  Selection or_top(std::size_t most) const { return {top.value_or(most), min_games, order}; }
};

struct Listing {
  Listing(const Statistics& statistics, List list, Selection selection);

  List list;
  const Grouping& grouping;
  std::vector<const Group*> rows;
  std::size_t left_out = 0;
};

struct FigureColumn {
  std::string_view name;
  std::optional<double> Figures::* member;
  int places;
};

/// A pairing has an Elo difference too.
std::span<const FigureColumn> figure_columns(const Grouping& grouping);

/// `out << Rounded{0.51236, 4}` writes "0.5124".
struct Rounded {
  double value;
  int places;
};
text::Buffer& operator<<(text::Buffer& out, Rounded number);

using Write = std::function<void(std::string_view)>;

/// Passes on what a buffer holds once that is worth a call, so that no output is ever held whole.
inline void pass_on_if_full(text::Buffer& out, const Write& write) {
  if (out.size() < std::size_t{64} * 1024) return;
  write(out.view());
  out.clear();
}

}  // namespace pgnkit::stats
