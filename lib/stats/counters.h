// The counts whose number is fixed. Each series is declared once, for adding, saving and reading back.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>

#include "stats/question.h"
#include "stats/score.h"

namespace pgnkit::stats {

// In the order of `shapes`.
enum class Series : std::uint8_t {
  results,
  plies,
  endings,
  lengths,
  rating_sum,
  ratings,
  captures,
  castling,
  promotions,
  en_passant,
  pawn_squares,
  knight_squares,
  bishop_squares,
  rook_squares,
  queen_squares,
  king_squares,
  capture_squares,
  draws,
  threefold_passed_up,
  fifty_passed_up,
  validity,
  missing_tags,
};

struct Shape {
  enum Labels : std::uint8_t { none, words, steps, squares };

  std::string_view name;
  Section section;
  Labels labels = none;
  std::size_t size = 1;
  std::string_view word_list = {};  ///< with spaces between
  std::size_t step = 0;             ///< the last step also holds all that is greater

  static constexpr Shape of_words(std::string_view name, Section section, std::string_view list) {
    return {name, section, words, static_cast<std::size_t>(std::ranges::count(list, ' ')) + 1, list};
  }
  static constexpr Shape of_steps(std::string_view name, Section section, std::size_t step,
                                  std::size_t last) {
    return {name, section, steps, last / step + 1, {}, step};
  }
  static constexpr Shape of_squares(std::string_view name) { return {name, Section::moves, squares, 64}; }

  std::string label(std::size_t index) const;
};

/// In the order of pgn::GameResult.
inline constexpr std::string_view result_words = "* 1-0 0-1 1/2-1/2";

enum class DrawCause : std::uint8_t { stalemate, material, threefold, fifty, none, unknown };

inline constexpr std::array shapes{
    Shape::of_words("results", Section::overview, result_words),
    Shape{"plies", Section::overview},
    Shape::of_words("endings", Section::overview, "none checkmate stalemate insufficient-material"),
    Shape::of_steps("lengths", Section::overview, 1, 600),
    Shape{"rating_sum", Section::overview},
    Shape::of_steps("ratings", Section::overview, 100, 4000),
    Shape::of_words("captures", Section::moves, "pawn knight bishop rook queen"),
    Shape::of_words("castling", Section::moves,
                    "white-kingside white-queenside black-kingside black-queenside"),
    Shape::of_words("promotions", Section::moves, "knight bishop rook queen"),
    Shape{"en_passant", Section::moves},
    Shape::of_squares("pawn_squares"),
    Shape::of_squares("knight_squares"),
    Shape::of_squares("bishop_squares"),
    Shape::of_squares("rook_squares"),
    Shape::of_squares("queen_squares"),
    Shape::of_squares("king_squares"),
    Shape::of_squares("capture_squares"),
    Shape::of_words("draws", Section::draws, "stalemate insufficient-material threefold fifty none unknown"),
    Shape::of_words("threefold_passed_up", Section::draws, result_words),
    Shape::of_words("fifty_passed_up", Section::draws, result_words),
    Shape::of_words("validity", Section::quality, "valid faulty not-checked"),
    Shape::of_words("missing_tags", Section::quality,
                    "Event Site Date Round White Black Result WhiteElo BlackElo ECO TimeControl Termination"),
};

constexpr const Shape& shape_of(Series series) { return shapes[static_cast<std::size_t>(series)]; }
static_assert(&shape_of(Series::missing_tags) == &shapes.back());

/// Where a piece of that role arrives.
constexpr Series squares_of(chess::Role role) {
  return static_cast<Series>(static_cast<int>(Series::pawn_squares) + role - chess::pawn);
}

inline Count sum_of(std::span<const Count> counts) {
  return std::accumulate(counts.begin(), counts.end(), Count{0});
}

class Counters {
 public:
  std::span<Count> operator[](Series series) { return {&cells_[start_of(series)], shape_of(series).size}; }
  std::span<const Count> operator[](Series series) const {
    return {&cells_[start_of(series)], shape_of(series).size};
  }

  /// `which` is an index or an enumerator.
  Count& at(Series series, auto which) { return cells_[start_of(series) + static_cast<std::size_t>(which)]; }
  Count at(Series series, auto which) const { return (*this)[series][static_cast<std::size_t>(which)]; }
  Count sum(Series series) const { return sum_of((*this)[series]); }

  void count_in_steps(Series series, Count value) {
    ++at(series, std::min<Count>(value / shape_of(series).step, shape_of(series).size - 1));
  }

  Counters& operator+=(const Counters& other) {
    for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i] += other.cells_[i];
    return *this;
  }

 private:
  static constexpr auto starts = [] {
    std::array<std::size_t, shapes.size() + 1> sums{};
    for (std::size_t i = 0; i < shapes.size(); ++i) sums[i + 1] = sums[i] + shapes[i].size;
    return sums;
  }();
  static constexpr std::size_t start_of(Series series) { return starts[static_cast<std::size_t>(series)]; }

  std::array<Count, starts.back()> cells_{};
};

/// Calls `visit(series, shape)` for each series of those sections.
void for_each_series(Sections sections, auto visit) {
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (sections.has(shapes[i].section)) visit(static_cast<Series>(i), shapes[i]);
  }
}

}  // namespace pgnkit::stats
