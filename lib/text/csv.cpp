#include "text/csv.h"

#include <algorithm>

#include "text/ascii.h"

namespace pgnkit::text {
namespace {

bool is_formula(std::string_view cell) {
  // Importers may trim a cell before they look at it.
  const std::string_view content = trimmed(cell);
  if (content.empty()) return false;
  if (content.front() == '=' || content.front() == '@') return true;
  if (content.front() != '+' && content.front() != '-') return false;
  return !std::ranges::all_of(content.substr(1), [](char c) { return is_digit(c) || c == '.'; });
}

}  // namespace

void write_cell(Buffer& out, std::string_view utf8, char separator) {
  const std::string_view guard = is_formula(utf8) ? "'" : "";
  // Where the semicolon is the usual separator, a spreadsheet would split at it and find a formula behind.
  const auto is_special = [separator](char c) {
    return (c == separator) | (c == '"') | (c == ';') | (c == '\t') | is_line_end(c);
  };
  if (std::ranges::none_of(utf8, is_special)) {
    out << guard << utf8;
    return;
  }
  out << '"' << guard;
  for (std::size_t quote = 0; (quote = utf8.find('"')) != std::string_view::npos;
       utf8.remove_prefix(quote + 1)) {
    out << utf8.substr(0, quote + 1) << '"';
  }
  out << utf8 << '"';
}

}  // namespace pgnkit::text
