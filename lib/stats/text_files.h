// The inputs that are not games, and are read whole: aliases, opening names and saved statistics.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pgnkit::stats {

using TextVisitor = std::function<void(std::string& text)>;

/// Unpacks each file, and searches directories for `extension`. Throws io::Error, also in place of a
/// std::invalid_argument from `visit`.
void for_each_text(std::span<const std::string> paths, const std::string& extension,
                   const TextVisitor& visit);

/// Visits, in UTF-8, the lines that are not blank and do not start with #. A std::invalid_argument from
/// `visit` gains the line's number.
void for_each_line(std::string_view text, const std::function<void(std::string_view)>& visit);

/// The trimmed parts between separators, empty ones too.
std::vector<std::string_view> split_at(std::string_view line, char separator);

}  // namespace pgnkit::stats
