// Games as Arrow record batches. The columns are the record's fields, and for a game also the fields
// of its moves, as lists.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "archive/archive.h"
#include "python/array.h"
#include "record/rows.h"

namespace pgnkit::python {

struct TableColumn {
  std::string name;
  record::Type type;
  bool is_list = false;
  std::string_view description = {};
};

/// From "games", "moves" or "findings". Throws std::invalid_argument.
record::Rows rows_named(std::string_view name);

/// All that such rows can have, but for the `tag:Name` columns.
std::vector<TableColumn> known_columns(record::Rows rows);

struct Layout {
  /// Without names, the usual columns. Throws std::invalid_argument for an unknown one.
  Layout(record::Rows of, const std::optional<std::vector<std::string>>& names);

  record::Rows rows;
  std::vector<TableColumn> columns;
  /// `moves` comes dictionary-encoded, which spares a Parquet writer the hashing of each one.
  bool codes_moves = false;
};

/// `deliver` gets the batches in input order, and none that is empty.
void read_batches(archive::Reading reading, const Layout& layout, const std::function<void(Array)>& deliver);

}  // namespace pgnkit::python
