#include "io/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace pgnkit::io {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string last_extension(std::string_view path) {
  const std::string_view name = file_name(path);
  std::string extension(name.substr(std::min(name.rfind('.'), name.size())));
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return extension;
}

// macOS keeps a file's attributes in a binary twin with the same extension.
bool is_apple_double(std::string_view path) {
  return file_name(path).starts_with("._") || path.starts_with("__MACOSX/") ||
         path.find("/__MACOSX/") != std::string_view::npos;
}

}  // namespace

Container compression_of(std::string_view path) {
  const std::string extension = last_extension(path);
  if (extension == ".zst") return Container::zstd;
  if (extension == ".gz") return Container::gzip;
  if (extension == ".bz2") return Container::bzip2;
  if (extension == ".xz") return Container::xz;
  return Container::none;
}

std::string format_extension(std::string_view path) {
  if (compression_of(path) != Container::none) path = path.substr(0, path.rfind('.'));
  return last_extension(path);
}

bool names_archive(std::string_view path) {
  static constexpr std::array extensions{".zip", ".7z", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst"};
  return std::ranges::count(extensions, format_extension(path)) != 0;
}

bool is_wanted(std::string_view path, std::span<const std::string> extensions) {
  if (is_apple_double(path)) return false;
  return std::ranges::count(extensions, format_extension(path)) != 0 || names_archive(path);
}

std::string nothing_wanted(std::string_view place, std::span<const std::string> extensions) {
  return fmt::format("the {} holds no {} file", place, fmt::join(extensions, " or "));
}

}  // namespace pgnkit::io
