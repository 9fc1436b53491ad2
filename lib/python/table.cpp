#include "python/table.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "text/encoding.h"
#include "text/names.h"

namespace pgnkit::python {
namespace {

using record::Record;
using record::Rows;

/// A game's column with an item for each move of its main line.
struct MoveList {
  std::string_view name;
  std::string_view field;
  /// Writes all the items with spaces between, which is much quicker than a step for each.
  void (*write_line)(text::Buffer&, Record&) = nullptr;
  /// Only a comment or a NAG can give an item. The list is null unless one does.
  bool from_notes = false;
  bool is_clock = false;

  const record::MoveField& item() const { return *find_field(record::move_fields(), field); }
  record::Needs needs() const {
    return write_line != nullptr ? find_field(record::game_fields(), field)->needs : item().needs;
  }
};

constexpr auto move_lists = std::to_array<MoveList>({{"moves", "san", record::write_san_line},
                                                     {"uci_moves", "uci", record::write_uci_line},
                                                     {"fens", "fen"},
                                                     {"clocks", "clock", nullptr, true, true},
                                                     {"evals", "eval", nullptr, true},
                                                     {"mates", "mate", nullptr, true},
                                                     {"depths", "depth", nullptr, true},
                                                     {"move_nags", "nags", nullptr, true},
                                                     {"move_comments", "comment", nullptr, true}});

/// The record's `moves`, with variations and as JSON, gives its name to the list.
constexpr std::string_view move_tree = "move_tree";

const MoveList* list_named(std::string_view name) {
  const auto* const found = std::ranges::find(move_lists, name, &MoveList::name);
  return found != move_lists.end() ? &*found : nullptr;
}

std::vector<std::string> usual_names(Rows rows) {
  std::vector<std::string> names;
  const record::RowReader usual(rows, "");
  for (const record::Column& column : usual.columns()) {
    if (rows == Rows::games && column.name == "san") {
      names.insert(names.end(), {"moves", "clocks", "evals", "mates"});
    } else {
      names.push_back(column.name);
    }
    // A shard has no index, so only this tells its games apart.
    if (column.name == "index") names.emplace_back("offset");
  }
  return names;
}

record::RowReader reader_for(const Layout& layout) {
  std::string names = ",";  // an empty text would ask for the usual columns
  for (const TableColumn& column : layout.columns) {
    if (!column.is_list) names.append(column.name == move_tree ? "moves" : column.name).append(",");
  }
  return {layout.rows, names};
}

bool has_notes(const pgn::Game& game) {
  return std::ranges::any_of(game.tokens, [](const pgn::Token& token) {
    return token.kind == pgn::Token::comment || token.kind == pgn::Token::remark ||
           token.kind == pgn::Token::nag;
  });
}

/// Fills the list columns of a game's row.
class ListFiller {
 public:
  void add_column(const MoveList& list, ArrayBuilder& builder) {
    (list.write_line != nullptr ? lines_ : stepped_).push_back({&list, &list.item(), &builder});
    only_notes_ &= list.write_line != nullptr || list.from_notes;
  }

  void fill(Record& record) {
    if (lines_.empty() && stepped_.empty()) return;
    const bool started = record.verdict().started;
    for (const Target& target : lines_) {
      line_.clear();
      target.list->write_line(line_, record);
      target.builder->items().add_words(line_.view());
      started ? target.builder->end_list() : target.builder->add_null();
    }
    if (stepped_.empty()) return;
    if (started && (!only_notes_ || has_notes(record.game()))) step_through(record);
    for (Target& target : stepped_) {
      const bool has_items = std::exchange(target.has_items, false);
      has_items || (started && !target.list->from_notes) ? target.builder->end_list()
                                                         : target.builder->add_null();
    }
  }

 private:
  struct Target {
    const MoveList* list;
    const record::MoveField* item;
    ArrayBuilder* builder;
    bool has_items = false;
  };

  void step_through(Record& record) {
    for (cursor_.begin(record); cursor_.next();) {
      const bool only_clock = cursor_.notes().is_at_most_a_clock;
      for (Target& target : stepped_) {
        if (only_clock && target.list->from_notes && !target.list->is_clock && !target.has_items) continue;
        const record::Value value = target.item->get(cursor_);
        if (!target.has_items) {
          if (record::is_missing(value)) continue;
          for (std::size_t ply = 1; ply < cursor_.ply(); ++ply) target.builder->items().add_null();
          target.has_items = true;
        }
        target.builder->items().add(value);
      }
    }
  }

  std::vector<Target> lines_, stepped_;
  bool only_notes_ = true;
  text::Buffer line_;
  record::MoveCursor cursor_;
};

/// Fills `moves` with codes, and spells only the first of each move in a batch.
class MoveCoder {
 public:
  explicit MoveCoder(ArrayBuilder& builder) : builder_(builder) {}

  void fill(Record& record) {
    const replay::Verdict& verdict = record.verdict();
    if (!verdict.started) return builder_.add_null();
    for (const chess::San san : verdict.spellings) builder_.items().add_integer(code_of(san));
    builder_.end_list();
  }

  void forget() { codes_.clear(); }

 private:
  struct Hash {
    std::size_t operator()(std::uint32_t key) const { return key * std::size_t{0x9E3779B97F4A7C15} >> 32U; }
  };

  std::uint32_t code_of(chess::San san) {
    const auto key = std::bit_cast<std::uint32_t>(san);
    if (const auto known = codes_.find(key); known != codes_.end()) return known->second;
    builder_.items().dictionary().add(std::string_view{to_string(san)});
    return codes_.emplace(key, codes_.size()).first->second;
  }

  ArrayBuilder& builder_;
  tsl::robin_map<std::uint32_t, std::uint32_t, Hash> codes_{std::size_t{1} << 13U};
};

class TableSink final : public archive::GameSink {
 public:
  TableSink(const Layout& layout, const std::function<void(Array)>& deliver)
      : deliver_(deliver), reader_(reader_for(layout)), holds_raw_text_(layout.rows == Rows::findings) {
    builders_.reserve(layout.columns.size());  // they are pointed to
    for (const TableColumn& column : layout.columns) {
      if (layout.codes_moves && column.name == "moves") {
        coder_.emplace(builders_.emplace_back(ArrayBuilder::list_of_codes()));
      } else if (column.is_list) {
        lists_.add_column(*list_named(column.name),
                          builders_.emplace_back(ArrayBuilder::list_of(column.type)));
      } else {
        scalars_.push_back(&builders_.emplace_back(column.type));
      }
    }
  }

  void add(Record& record) override {
    reader_.read(record, [this](std::span<const record::Value> values) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        const auto* const raw = holds_raw_text_ ? std::get_if<std::string_view>(&values[i]) : nullptr;
        if (raw != nullptr) {
          scalars_[i]->add(std::string_view{text::to_utf8(*raw)});
        } else {
          scalars_[i]->add(values[i]);
        }
      }
      ++rows_;
    });
    lists_.fill(record);
    if (coder_) coder_->fill(record);
  }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override {
    if (rows_ == 0) return batch::Flow::go_on;
    std::vector<Array> columns;
    columns.reserve(builders_.size());
    for (ArrayBuilder& builder : builders_) columns.push_back(builder.finish());
    if (coder_) coder_->forget();
    deliver_(batch_of(std::exchange(rows_, 0), std::move(columns)));
    return batch::Flow::go_on;
  }

 private:
  const std::function<void(Array)>& deliver_;
  record::RowReader reader_;
  bool holds_raw_text_;  // a finding's message may quote any bytes
  std::vector<ArrayBuilder> builders_;
  std::vector<ArrayBuilder*> scalars_;
  ListFiller lists_;
  std::optional<MoveCoder> coder_;
  std::int64_t rows_ = 0;
};

}  // namespace

Rows rows_named(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>({"games", "moves", "findings"});
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) throw text::unknown_name("kind of rows", name, names);
  return static_cast<Rows>(found - names.begin());
}

std::vector<TableColumn> known_columns(Rows rows) {
  std::vector<TableColumn> known;
  const auto add = [&](const auto& fields) {
    for (const auto& field : fields) {
      const std::string_view name = field.name == "moves" ? move_tree : field.name;
      if (std::ranges::find(known, name, &TableColumn::name) == known.end())
        known.push_back({std::string(name), field.type, false, field.description});
    }
  };
  if (rows == Rows::moves) add(record::move_fields());
  if (rows == Rows::findings) add(record::finding_fields());
  add(record::game_fields());
  if (rows != Rows::games) return known;
  for (const MoveList& list : move_lists)
    known.push_back({std::string(list.name), list.item().type, true, list.item().description});
  return known;
}

Layout::Layout(Rows of, const std::optional<std::vector<std::string>>& names) : rows(of) {
  const std::vector<TableColumn> known = known_columns(rows);
  for (const std::string& names_in_one : names ? *names : usual_names(rows)) {
    for (const std::string_view name : text::split_list(names_in_one)) {
      if (std::ranges::find(columns, name, &TableColumn::name) != columns.end()) continue;
      if (const auto found = std::ranges::find(known, name, &TableColumn::name); found != known.end()) {
        columns.push_back(*found);
      } else if (name.starts_with("tag:")) {
        columns.push_back({std::string(name), record::Type::text});
      } else {
        throw text::unknown_name("field", name, text::names_of(known));
      }
    }
  }
}

void read_batches(archive::Reading reading, const Layout& layout, const std::function<void(Array)>& deliver) {
  reading.provide(reader_for(layout).needs());
  for (const TableColumn& column : layout.columns) {
    if (column.is_list) reading.provide(list_named(column.name)->needs());
  }
  // A chunk makes a batch, and consumers pay for each.
  reading.settings.block_bytes = std::size_t{1} << 20U;
  archive::read_games(reading, [&] { return std::make_unique<TableSink>(layout, deliver); });
}

}  // namespace pgnkit::python
