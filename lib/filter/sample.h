// Random samples of the selected games, which stay in their order.
//
// Each game draws a lot that depends only on the seed and on how many were selected before it. A share
// takes the lots below a bound, and a sample of N games takes the N lowest.
#pragma once

#include <cstdint>
#include <optional>
#include <queue>

#include "io/spool.h"
#include "splice/destination.h"

namespace pgnkit::filter {

struct Sample {
  std::optional<std::uint64_t> games;
  double share = 1;  ///< without `games`: each game's chance
  std::uint64_t seed = 0;
};

/// Passes pieces on, with the games outside the sample no longer selected.
class Sampler final : public splice::Destination {
 public:
  /// Without `passes_rejects`, pieces that are not selected may be dropped.
  Sampler(Sample sample, splice::Destination& next, bool passes_rejects)
      : sample_(sample), next_(next), passes_rejects_(passes_rejects) {}

  void put(const splice::Piece& piece) override;
  void flush() override { next_.flush(); }
  /// A sample of N games is known, and passed on, only now.
  void finish();

 private:
  bool enters_lowest(std::uint64_t lot);

  Sample sample_;
  splice::Destination& next_;
  bool passes_rejects_;
  std::uint64_t drawn_ = 0;
  std::priority_queue<std::uint64_t> lowest_;
  io::Spool waiting_;
  bool last_game_waits_ = false;
};

}  // namespace pgnkit::filter
