// Names that users type: lists of them, and help with a mistyped one.
#pragma once

#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace pgnkit::text {

/// The items between commas, without surrounding spaces and without empty ones.
std::vector<std::string_view> split_list(std::string_view list);

/// The known name that is fewest edits away, or nothing if none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

/// "there is no field 'wite'; did you mean 'white'?", or with the choices when none is close.
std::invalid_argument unknown_name(std::string_view what, std::string_view name,
                                   std::span<const std::string_view> known);

template <typename Table>
std::vector<std::string_view> names_of(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.push_back(entry.name);
  return names;
}

}  // namespace pgnkit::text
