#pragma once

#include <filesystem>
#include <system_error>

namespace pgnkit::io {

/// Whether two paths lead to one regular file, or would once it is made.
inline bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::exists(a, ignored)) return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  const fs::path place = fs::weakly_canonical(fs::absolute(a), ignored);
  return !place.empty() && place == fs::weakly_canonical(fs::absolute(b), ignored);
}

}  // namespace pgnkit::io
