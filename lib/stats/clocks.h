// How players use their clocks, by speed of play and move number.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "record/record.h"
#include "stats/score.h"
#include "text/buffer.h"

namespace pgnkit::stats {

/// The values of the field `speed`, after the one for none.
inline constexpr std::array<std::string_view, 7> clock_speeds{
    "", "ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"};

inline constexpr std::size_t last_clocked_move = 200;

/// Of both players at one move number.
struct ClockSums {
  Count readings = 0, left_ms = 0;
  Count timed_moves = 0, spent_ms = 0;  ///< where the reading before and the increment are known too

  ClockSums& operator+=(const ClockSums& other);
};

class ClockUse {
 public:
  /// The game must have been read with its comments. `scratch` is cleared.
  void add(record::Record& record, text::Buffer& scratch);
  ClockUse& operator+=(const ClockUse& other);
  void clear();

  /// From move 1 on; empty for a speed without clocks.
  const std::vector<ClockSums>& by_move(std::size_t speed) const { return by_speed_[speed]; }
  ClockSums& at(std::size_t speed, std::size_t move_number);

  /// Calls `visit(speed, move_number, sums)` wherever there are readings.
  void for_each_move(auto visit) const {
    for (std::size_t speed = 0; speed < by_speed_.size(); ++speed) {
      for (std::size_t i = 0; i < by_speed_[speed].size(); ++i) {
        if (by_speed_[speed][i].readings != 0) visit(clock_speeds[speed], i + 1, by_speed_[speed][i]);
      }
    }
  }

 private:
  std::array<std::vector<ClockSums>, clock_speeds.size()> by_speed_;
};

}  // namespace pgnkit::stats
