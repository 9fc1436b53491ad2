// Cells of CSV and TSV tables, quoted as RFC 4180 says.
#pragma once

#include <string_view>

#include "text/buffer.h"

namespace pgnkit::text {

/// Writes UTF-8 text as one cell. If a spreadsheet would run it as a formula, it gets an apostrophe in
/// front, which spreadsheets take to mean text. A number with a sign stays a number.
void write_cell(Buffer& out, std::string_view utf8, char separator = ',');

}  // namespace pgnkit::text
