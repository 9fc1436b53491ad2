// A progress bar for a terminal: share done, rate and time left.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace pgnkit::batch {

/// Draws on stderr. The caller decides whether that is a terminal.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// Takes bytes; a `total` of 0 is unknown. Draws nothing in a short run, and then ten times a second.
  void update(std::uint64_t done, std::uint64_t total);
  /// Erases the bar, to make way for other text. A later update brings it back.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
  bool visible_ = false;
};

/// The bar's text, in at most `columns` characters.
[[nodiscard]] std::string progress_line(std::uint64_t done, std::uint64_t total,
                                        std::chrono::duration<double> elapsed, std::size_t columns);

}  // namespace pgnkit::batch
