// How many threads are worth starting.
#pragma once

#include <filesystem>
#include <optional>

namespace pgnkit::batch {

/// The cores that the process may use, by its affinity and its cgroup's CPU quota.
[[nodiscard]] unsigned usable_cores();

/// The tightest quota on the process's cgroup and those above it, rounded up to whole cores.
[[nodiscard]] std::optional<unsigned> cgroup_cores(
    const std::filesystem::path& membership = "/proc/self/cgroup",
    const std::filesystem::path& mount = "/sys/fs/cgroup");

}  // namespace pgnkit::batch
