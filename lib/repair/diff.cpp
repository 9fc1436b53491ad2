#include "repair/diff.h"

#include <algorithm>

#include <fmt/core.h>

namespace pgnkit::repair {
namespace {

constexpr std::uint64_t context = 3;
constexpr auto npos = std::string_view::npos;

std::string_view first_line(std::string_view text) {
  return text.substr(0, std::min(text.find('\n'), npos - 1) + 1);
}

std::string_view last_line(std::string_view text) {
  return text.substr(text.substr(0, text.size() - 1).rfind('\n') + 1);
}

/// In C's quotes, as patch(1) reads them, unless it is a plain word.
std::string quoted_name(std::string_view name) {
  std::string escaped;
  for (const char byte : name) {
    const auto code = static_cast<unsigned char>(byte);
    const bool plain = code >= ' ' && code <= '~' && byte != '"' && byte != '\\';
    escaped += plain ? std::string(1, byte) : fmt::format("\\{:03o}", code);
  }
  return escaped == name && name.find(' ') == npos ? escaped : '"' + escaped + '"';
}

}  // namespace

void UnifiedDiff::begin_source(std::string_view name) {
  finish();
  header_ = fmt::format("--- {0}\n+++ {0}\n", quoted_name(name));
}

void UnifiedDiff::keep(std::string_view text) {
  if (changing_) {
    const std::string_view rest_of_line = first_line(text);
    old_lines_ += rest_of_line;
    new_lines_ += rest_of_line;
    if (!rest_of_line.ends_with('\n')) return;
    close_change();
    text.remove_prefix(rest_of_line.size());
  }
  add_unchanged(text);
}

void UnifiedDiff::replace(std::string_view old_text, std::string_view new_text) {
  if (!std::exchange(changing_, true)) {
    const std::size_t line = unchanged_.rfind('\n') + 1;
    old_lines_ = new_lines_ = unchanged_.substr(line);
    unchanged_.resize(line);
  }
  old_lines_ += old_text;
  new_lines_ += new_text;
}

void UnifiedDiff::finish() {
  if (changing_) close_change();
  if (!hunk_.empty()) close_hunk();
  unchanged_.clear();
  unchanged_lines_ = 0;
  old_range_ = new_range_ = {};
}

void UnifiedDiff::add_unchanged(std::string_view text) {
  unchanged_ += text;
  unchanged_lines_ += std::ranges::count(text, '\n');
  if (!hunk_.empty() && unchanged_lines_ > 2 * context) close_hunk();
  if (!hunk_.empty() || unchanged_lines_ <= context) return;

  std::size_t cut = unchanged_.size();
  for (std::uint64_t ends = 0; ends <= context; ++ends) cut = unchanged_.rfind('\n', cut - 1);
  unchanged_.erase(0, cut + 1);
  const std::uint64_t passed = std::exchange(unchanged_lines_, context) - context;
  old_range_.first += passed;
  new_range_.first += passed;
}

void UnifiedDiff::close_change() {
  changing_ = false;
  std::string_view removed = old_lines_;
  std::string_view added = new_lines_;
  // An inserted line leaves its neighbour as it was.
  while (!removed.empty() && first_line(removed) == first_line(added)) {
    const std::string_view line = first_line(removed);
    add_unchanged(line);
    removed.remove_prefix(line.size());
    added.remove_prefix(line.size());
  }
  const std::string_view from_first_change = removed;
  while (!removed.empty() && !added.empty() && last_line(removed) == last_line(added)) {
    added.remove_suffix(last_line(removed).size());
    removed.remove_suffix(last_line(removed).size());
  }
  if (removed.empty() && added.empty()) return;
  take_context(unchanged_lines_);
  old_range_.count += add_lines('-', removed);
  new_range_.count += add_lines('+', added);
  add_unchanged(from_first_change.substr(removed.size()));
}

void UnifiedDiff::take_context(std::uint64_t lines) {
  std::size_t size = 0;
  for (; lines > 0; --lines) size += first_line(std::string_view(unchanged_).substr(size)).size();
  const std::uint64_t taken = add_lines(' ', std::string_view(unchanged_).substr(0, size));
  old_range_.count += taken;
  new_range_.count += taken;
  unchanged_.erase(0, size);
  unchanged_lines_ -= std::min(taken, unchanged_lines_);
}

std::uint64_t UnifiedDiff::add_lines(char sign, std::string_view lines) {
  std::uint64_t count = 0;
  for (; !lines.empty(); ++count) {
    const std::string_view line = first_line(lines);
    (hunk_ += sign) += line;
    if (!line.ends_with('\n')) hunk_ += "\n\\ No newline at end of file\n";
    lines.remove_prefix(line.size());
  }
  return count;
}

void UnifiedDiff::close_hunk() {
  take_context(context);
  write_(std::exchange(header_, {}) + fmt::format("@@ -{},{} +{},{} @@\n", old_range_.first, old_range_.count,
                                                  new_range_.first, new_range_.count));
  write_(hunk_);
  hunk_.clear();
  for (Range* range : {&old_range_, &new_range_}) *range = {range->first + range->count, 0};
}

}  // namespace pgnkit::repair
