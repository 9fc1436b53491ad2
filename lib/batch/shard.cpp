#include "batch/shard.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "io/error.h"

namespace pgnkit::batch {
namespace {

void refuse_unshardable(const std::vector<io::Input>& inputs, const Settings& settings) {
  for (const io::Input& input : inputs) {
    if (input.is_pipe() || input.path == "-") {
      throw std::invalid_argument(
          fmt::format("{} cannot be sharded: a shard seeks to its share, so it needs a named, regular file",
                      input.path == "-" ? "standard input" : input.path));
    }
  }
  if (!settings.encoding.empty() && inputs.size() == 1 && inputs.front().failure.empty()) {
    throw std::invalid_argument(
        "one file cannot be sharded with --encoding, which must decode it from its start; convert it to "
        "UTF-8 first, or give several files");
  }
}

// An empty file must belong to some shard too.
std::uint64_t weight_of(const io::Input& input) { return std::max<std::uint64_t>(input.size, 1); }

/// total * shards / count, without overflow.
std::uint64_t border(std::uint64_t total, std::uint64_t shards, std::uint64_t count) {
  return total / count * shards + total % count * shards / count;
}

std::optional<Assignment> share_of(io::Input input, Range stored, const Job& job, const Settings& settings,
                                   const std::stop_token& stop) {
  const bool holds_all = stored.size() == weight_of(input);
  if (!holds_all && job.seams && settings.encoding.empty()) {
    try {
      if (std::optional<Part> part = find_part(input, stored, job, stop)) {
        if (part->text.size() == 0) return std::nullopt;
        return Assignment{std::move(input), std::move(part)};
      }
    } catch (const io::ReadFailure& failure) {
      input.failure = failure.what();
      return Assignment{std::move(input), {}};
    }
  }
  const std::uint64_t middle = input.size / 2;
  if (middle < stored.begin || middle >= stored.end) return std::nullopt;
  return Assignment{std::move(input), {}};
}

}  // namespace

std::vector<Assignment> assign_inputs(const Job& job, const Settings& settings, const std::stop_token& stop) {
  const auto [index, count] = settings.shard;
  if (index == 0 || index > count)
    throw std::invalid_argument(fmt::format("there is no shard {} of {}; they count from 1", index, count));
  std::vector<io::Input> inputs = io::list_inputs(settings.inputs, job.extensions, settings.remote);
  if (count > 1) refuse_unshardable(inputs, settings);

  std::uint64_t total = 0;
  for (const io::Input& input : inputs) total += weight_of(input);
  const Range share{border(total, index - 1, count), border(total, index, count)};

  std::vector<Assignment> assignments;
  Range file{0, 0};
  for (io::Input& input : inputs) {
    file = {file.end, file.end + weight_of(input)};
    const Range both{std::max(file.begin, share.begin), std::min(file.end, share.end)};
    // Without this input's size the borders may not be those that other shards see, so every shard says so.
    if (!input.failure.empty()) {
      assignments.push_back({std::move(input), {}});
    } else if (both.begin < both.end) {
      const Range stored{both.begin - file.begin, both.end - file.begin};
      if (auto assignment = share_of(std::move(input), stored, job, settings, stop))
        assignments.push_back(std::move(*assignment));
    }
  }
  return assignments;
}

}  // namespace pgnkit::batch
