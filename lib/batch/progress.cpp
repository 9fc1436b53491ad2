#include "batch/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace pgnkit::batch {
namespace {

std::string in_units(double bytes) {
  for (const char* unit : {"kB", "MB", "GB"}) {
    bytes /= 1000;
    if (bytes < 1000) return fmt::format("{:.1f} {}", bytes, unit);
  }
  return fmt::format("{:.1f} TB", bytes / 1000);
}

std::string as_clock(double seconds) {
  const long long whole = std::llround(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

}  // namespace

std::string progress_line(std::uint64_t done, std::uint64_t total, std::chrono::duration<double> elapsed,
                          std::size_t columns) {
  const auto bytes = static_cast<double>(done);
  const std::string rate = in_units(bytes / elapsed.count()) + "/s";
  if (total == 0) return fmt::format("{}  {}", in_units(bytes), rate).substr(0, columns);

  const double share = std::min(bytes / static_cast<double>(total), 1.0);
  std::string line = fmt::format("{:3}%  {}", static_cast<int>(share * 100), rate);
  if (done != 0) line += fmt::format("  {} left", as_clock(elapsed.count() * (1 - share) / share));

  constexpr std::size_t cells = 30;
  const std::string filled(static_cast<std::size_t>(share * cells), '#');
  const std::string with_bar = fmt::format("[{:-<{}}] {}", filled, cells, line);
  return with_bar.size() <= columns ? with_bar : line.substr(0, columns);
}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);
  // Writing in the last column makes some terminals wrap.
  const std::string line = progress_line(done, total, now - start_, terminal_columns() - 1);
  std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
  visible_ = true;
}

void ProgressBar::clear() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

}  // namespace pgnkit::batch
