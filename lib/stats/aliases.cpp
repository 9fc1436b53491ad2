#include "stats/aliases.h"

#include <xxhash.h>

#include <stdexcept>

#include <fmt/core.h>

#include "stats/text_files.h"

namespace pgnkit::stats {

void Aliases::read(std::string_view text) {
  for_each_line(text, [this](std::string_view line) {
    const char separator = line.find('=') == std::string_view::npos ? '\t' : '=';
    std::vector<std::string_view> names = split_at(line, separator);
    std::erase(names, "");
    if (names.size() < 2)
      throw std::invalid_argument("write a name and its spellings as NAME = SPELLING = ...");
    for (const std::string_view spelling : names) add(names.front(), spelling);
  });
}

void Aliases::add(std::string_view name, std::string_view spelling) {
  // The name stands for itself too, which rules out chains.
  for (const std::string_view known : {name, spelling}) {
    const auto [entry, is_new] = names_.emplace(known, name);
    if (entry->second != name) {
      throw std::invalid_argument(
          fmt::format("'{}' stands for both '{}' and '{}'", known, entry->second, name));
    }
    if (is_new)
      digest_ += XXH3_64bits_withSeed(known.data(), known.size(), XXH3_64bits(name.data(), name.size()));
  }
}

}  // namespace pgnkit::stats
