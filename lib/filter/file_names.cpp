#include "filter/file_names.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include "filter/groups.h"
#include "filter/scramble.h"
#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::filter {
namespace {

constexpr std::size_t longest_stem = 100;

/// UTF-8 sorts as its code points do. The ranges hold the alphabets and the East Asian scripts, and leave
/// out what is invisible, turns the direction of text or looks like a slash.
bool is_safe(std::string_view character) {
  const char first = character.front();
  if (text::is_ascii(first))
    return text::is_alphanumeric(first) || first == '-' || first == '+' || first == '.';
  return (character >= "\u00C0" && character <= "\u1FFF" && character != "\u061C" && character != "\u180E") ||
         (character >= "\u3041" && character <= "\uD7A3");
}

/// Each run of other characters becomes one underscore.
std::string safe_part(std::string_view value) {
  std::string part;
  while (!value.empty() && part.size() < longest_stem) {
    const text::Character character = text::first_character(value);
    value.remove_prefix(character.length);
    if (is_safe(character.utf8)) {
      part += character.utf8;
    } else if (!part.ends_with('_')) {
      part += '_';
    }
  }
  return part.empty() ? "unknown" : part;
}

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), text::lowered);
  return text;
}

/// Windows takes these for devices, whatever follows a dot.
bool names_device(const std::string& stem) {
  constexpr auto devices = std::to_array<std::string_view>({"con", "prn", "aux", "nul"});
  const std::string base = in_lower_case(stem.substr(0, stem.find('.')));
  return std::ranges::count(devices, base) != 0 ||
         (base.size() == 4 && (base.starts_with("com") || base.starts_with("lpt")) &&
          text::is_digit(base[3]));
}

std::string stem_of(std::string_view group) {
  std::string stem;
  while (!group.empty() && stem.size() < longest_stem) {
    const std::size_t end = group.find(value_end);
    stem += (stem.empty() ? "" : "_") + safe_part(group.substr(0, end));
    group.remove_prefix(end + 1);
  }
  // Neither hidden, nor an option to the next command, nor "..".
  if (stem.front() == '.' || stem.front() == '-' || names_device(stem)) stem.insert(0, "_");
  if (stem.back() == '.') stem.back() = '_';
  return stem;
}

}  // namespace

PathPattern::PathPattern(std::string_view text) {
  if (text.empty()) throw std::invalid_argument("the path is empty");
  const std::size_t gap = text.find("{}");
  if (gap == std::string_view::npos) {
    before_ = std::filesystem::path(text) / "";
    after_ = ".pgn";
  } else {
    before_ = text.substr(0, gap);
    after_ = text.substr(gap + 2);
  }
  if (after_.find("{}") != std::string::npos)
    throw std::invalid_argument("{} may stand only once in the path");
}

std::filesystem::path PathPattern::directory() const {
  const std::filesystem::path parent = std::filesystem::path(before_).parent_path();
  return parent.empty() ? "." : parent;
}

std::string FileNamer::name(std::string_view group) {
  std::string stem = stem_of(group);
  std::string likeness = in_lower_case(stem);
  // Disks differ in which other letters they take for the same, so those names are told apart by a hash.
  if (!std::ranges::all_of(stem, text::is_ascii)) {
    std::uint64_t hash = 0;
    for (const char byte : group) hash = scrambled(hash + static_cast<unsigned char>(byte));
    likeness = fmt::format("@{:08x}", hash >> 32);
    stem += likeness;
  }
  const std::uint64_t use = ++uses_[likeness];
  return use == 1 ? stem : fmt::format("{}~{}", stem, use);
}

}  // namespace pgnkit::filter
