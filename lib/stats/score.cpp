#include "stats/score.h"

#include <algorithm>
#include <cmath>

namespace pgnkit::stats {
namespace {

/// Standard deviations that hold 95% of a normal distribution.
constexpr double z = 1.959963984540054;

/// What FIDE's tables give for winning every game.
constexpr double most_performance_gain = 800;

std::optional<double> elo_of(double score) {
  if (score <= 0 || score >= 1) return std::nullopt;
  return 400 * std::log10(score / (1 - score));
}

// The plain normal interval has no width when all results are alike. As in Agresti and Coull's interval,
// a few imagined wins and losses mend that, and vanish among many games.
void add_interval(Figures& figures, const Score& sums) {
  const double wins = static_cast<double>(sums.wins) + z * z / 2;
  const auto draws = static_cast<double>(sums.draws);
  const double games = static_cast<double>(sums.finished()) + z * z;
  const double mean = (wins + draws / 2) / games;
  const double variance = (wins + draws / 4) / games - mean * mean;
  const double margin = z * std::sqrt(std::max(variance, 0.0) / games);
  figures.score_low = std::max(mean - margin, 0.0);
  figures.score_high = std::min(mean + margin, 1.0);
  figures.elo_low = elo_of(*figures.score_low);
  figures.elo_high = elo_of(*figures.score_high);
}

}  // namespace

Score Score::of(const Outcome& outcome, chess::Color side) {
  using enum pgn::GameResult;
  Score one;
  one.wins = outcome.result == (side == chess::white ? white_wins : black_wins);
  one.draws = outcome.result == draw;
  one.losses = outcome.result == (side == chess::white ? black_wins : white_wins);
  one.unfinished = outcome.result == unknown;
  one.rating_sum = outcome.ratings[side];
  one.ratings = one.rating_sum != 0;
  one.rated_games = one.finished() * (outcome.ratings[~side] != 0);
  one.rated_half_points = one.rated_games * (2 * one.wins + one.draws);
  one.opponent_rating_sum = one.rated_games * outcome.ratings[~side];
  return one;
}

Figures Figures::of(const Score& sums) {
  Figures figures;
  figures.score = ratio(2 * sums.wins + sums.draws, 2 * sums.finished());
  if (figures.score) {
    figures.elo_difference = elo_of(*figures.score);
    add_interval(figures, sums);
  }
  figures.mean_rating = ratio(sums.rating_sum, sums.ratings);
  figures.mean_opponent_rating = ratio(sums.opponent_rating_sum, sums.rated_games);
  if (const auto score = ratio(sums.rated_half_points, 2 * sums.rated_games)) {
    const double gain = elo_of(*score).value_or(std::copysign(most_performance_gain, *score - 0.5));
    figures.performance =
        *figures.mean_opponent_rating + std::clamp(gain, -most_performance_gain, most_performance_gain);
  }
  return figures;
}

}  // namespace pgnkit::stats
