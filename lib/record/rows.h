// Games as a table, with a row for each game, each main-line move or each finding.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/finding_fields.h"
#include "record/game_fields.h"
#include "record/move_fields.h"

namespace pgnkit::record {

enum class Rows : std::uint8_t { games, moves, findings };

/// At most one of the pointers is set. With none, the column is the tag of its name.
struct Column {
  std::string name;
  Type type = Type::text;
  Needs needs = Needs::tags;
  const GameField* game = nullptr;
  const MoveField* move = nullptr;
  const FindingField* finding = nullptr;
};

/// For one thread.
class RowReader {
 public:
  /// `names` has commas between, and is empty for the usual columns. A name is a field of the row's own
  /// kind, or else of the game, or "tag:Name". Throws std::invalid_argument.
  RowReader(Rows rows, std::string_view names);

  std::span<const Column> columns() const { return columns_; }
  Needs needs() const;

  /// Calls `visit` with the values of each of the game's rows.
  template <typename Visit>
  void read(Record& record, Visit visit) {
    read_game(record);
    if (rows_ == Rows::games) {
      visit(std::span<const Value>(values_));
    } else if (rows_ == Rows::moves) {
      for (moves_.begin(record); moves_.next(); visit(std::span<const Value>(values_)))
        fill(&Column::move, moves_);
    } else {
      for (const replay::Finding& finding : record.verdict().findings) {
        const PlacedFinding placed(finding, record);
        fill(&Column::finding, placed);
        visit(std::span<const Value>(values_));
      }
    }
  }

 private:
  void read_game(Record& record);

  template <typename Subject>
  void fill(const Field<Subject>* Column::* which, Subject& subject) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (const Field<Subject>* field = columns_[i].*which) values_[i] = field->get(subject);
    }
  }

  Rows rows_;
  std::vector<Column> columns_;
  std::vector<Value> values_;
  MoveCursor moves_;
};

}  // namespace pgnkit::record
