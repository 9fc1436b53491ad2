#include "batch/cores.h"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

namespace pgnkit::batch {
namespace {

namespace fs = std::filesystem;

// No limit is "max" in version 2 and -1 in version 1. Neither reads as a positive number.
std::optional<unsigned> quota_of(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (std::ifstream limit(group / "cpu.max"); limit) {
    limit >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    if (quota > 0) std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>((quota + period - 1) / period);
}

}  // namespace

std::optional<unsigned> cgroup_cores(const fs::path& membership, const fs::path& mount) {
  std::optional<unsigned> cores;
  std::ifstream lines(membership);
  std::string id;
  std::string controllers;
  std::string path;
  // "0::/path" in version 2, "4:cpu,cpuacct:/path" in version 1.
  while (std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path)) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    // In a container the path may not exist, as its own group is mounted as the root.
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      const std::optional<unsigned> quota = quota_of(mount / controllers / group);
      if (quota && (!cores || *quota < *cores)) cores = quota;
      if (group.empty()) break;
    }
  }
  return cores;
}

// TBB honours the affinity, but the quota only from 2022.3 on.
unsigned usable_cores() {
  const auto allowed = static_cast<unsigned>(tbb::info::default_concurrency());
  return std::min(allowed, cgroup_cores().value_or(allowed));
}

}  // namespace pgnkit::batch
