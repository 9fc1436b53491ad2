// The results of some games from one side's view, and the figures that follow from them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "chess/types.h"
#include "pgn/token.h"

namespace pgnkit::stats {

/// Everything that is added up is one of these, so that no total depends on the order of adding.
using Count = std::uint64_t;

/// Nothing when `whole` is 0.
inline std::optional<double> ratio(Count part, Count whole) {
  return whole != 0 ? std::optional{static_cast<double>(part) / static_cast<double>(whole)} : std::nullopt;
}

/// What the tags say about how a game went.
struct Outcome {
  pgn::GameResult result;
  std::array<Count, 2> ratings;  ///< by colour; 0 is unrated
};

struct Score {
  Count wins = 0, draws = 0, losses = 0, unfinished = 0;
  Count ratings = 0, rating_sum = 0;  ///< the side's own
  /// Of the finished games against a rated opponent.
  Count rated_games = 0, rated_half_points = 0, opponent_rating_sum = 0;

  static Score of(const Outcome& outcome, chess::Color side);
  Score& operator+=(const Score& other);

  Count finished() const { return wins + draws + losses; }
  Count games() const { return finished() + unfinished; }
};

struct ScoreSum {
  std::string_view name;
  Count Score::* member;
};

inline constexpr std::array<ScoreSum, 9> score_sums{{{"wins", &Score::wins},
                                                     {"draws", &Score::draws},
                                                     {"losses", &Score::losses},
                                                     {"unfinished", &Score::unfinished},
                                                     {"ratings", &Score::ratings},
                                                     {"rating_sum", &Score::rating_sum},
                                                     {"rated_games", &Score::rated_games},
                                                     {"rated_half_points", &Score::rated_half_points},
                                                     {"opponent_rating_sum", &Score::opponent_rating_sum}}};

inline Score& Score::operator+=(const Score& other) {
#pragma GCC unroll 9
  for (const ScoreSum& sum : score_sums) this->*sum.member += other.*sum.member;
  return *this;
}

/// Each is missing when no game gives it a meaning.
struct Figures {
  std::optional<double> score;                  ///< points a finished game, from 0 to 1
  std::optional<double> score_low, score_high;  ///< its 95% confidence interval
  std::optional<double> mean_rating, mean_opponent_rating, performance;
  std::optional<double> elo_difference, elo_low, elo_high;  ///< missing at a score of 0 or 1

  static Figures of(const Score& sums);
};

}  // namespace pgnkit::stats
