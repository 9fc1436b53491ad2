#include "convert/formats.h"

#include <algorithm>

#include "chess/fen.h"
#include "text/csv.h"

namespace pgnkit::convert {
namespace {

using record::Needs;

/// In an array, each record is led by a comma, and the converter drops the first.
class JsonFormat final : public Format {
 public:
  explicit JsonFormat(const Options& options)
      : fields_(record::choose_game_fields(
            !options.fields.empty()
                ? options.fields
                : fmt::format("{},{}", record::verdict_field_names, record::content_field_names))),
        json_(fields_, options.extras),
        in_array_(options.to == To::json) {}

  Needs needs() const override { return needs_of(fields_); }
  bool carries_faults() const override { return true; }
  void write(text::Buffer& out, record::Record& record) override {
    if (in_array_) out << ",\n";
    json_.write(out, record);
    if (!in_array_) out << '\n';
  }

 private:
  record::FieldList<record::Record> fields_;
  record::JsonWriter json_;
  bool in_array_;
};

class TableFormat final : public Format {
 public:
  explicit TableFormat(const Options& options)
      : rows_(options.rows, options.fields),
        separator_(options.to == To::tsv ? '\t' : ','),
        of_moves_(options.rows == record::Rows::moves) {}

  Needs needs() const override { return rows_.needs(); }
  bool carries_faults() const override { return !of_moves_; }

  void write_header(text::Buffer& out) const override {
    for (const record::Column& column : rows_.columns()) {
      text::write_cell(out, column.name, separator_);
      out << separator_;
    }
    out.replace(out.size() - 1, '\n');
  }

  void write(text::Buffer& out, record::Record& record) override {
    rows_.read(record, [&](std::span<const record::Value> row) {
      const std::size_t start = out.size();
      for (const record::Value& value : row) {
        if (const auto* string = std::get_if<std::string_view>(&value)) {
          text::write_cell(out, *string, separator_);
        } else {
          record::write_plain(out, value);
        }
        out << separator_;
      }
      out.truncate(out.size() - 1);
      // Readers skip an empty line, which would lose the row.
      out << (out.size() == start ? "\"\"\n" : "\n");
    });
  }

 private:
  record::RowReader rows_;
  char separator_;
  bool of_moves_;
};

class MoveLineFormat final : public Format {
 public:
  explicit MoveLineFormat(const Options& options) : in_san_(options.to == To::san) {}

  Needs needs() const override { return in_san_ ? Needs::notation : Needs::replay; }
  void write(text::Buffer& out, record::Record& record) override {
    (in_san_ ? record::write_san_line : record::write_uci_line)(out, record);
    out << '\n';
  }

 private:
  bool in_san_;
};

class PositionFormat final : public Format {
 public:
  explicit PositionFormat(const Options& options) : plies_(options.plies), as_epd_(options.to == To::epd) {}

  Needs needs() const override { return Needs::replay; }
  void write(text::Buffer& out, record::Record& record) override {
    const replay::Verdict& verdict = record.verdict();
    const auto write_line = [&](const chess::Position& position, const chess::PlacementText& placement) {
      char* const start = out.room(chess::fen_room + 1);
      char* const end = as_epd_ ? chess::write_epd(start, position, placement)
                                : chess::write_fen(start, position, placement);
      *end = '\n';
      out.advance_to(end + 1);
    };
    if (plies_.final_only) return write_line(verdict.final, chess::PlacementText(verdict.final.board()));
    if (plies_.first > verdict.moves.size()) return;

    chess::Position position = verdict.position_after(plies_.first);
    chess::PlacementText placement(position.board());
    write_line(position, placement);
    for (std::size_t ply = plies_.first; ply < std::min(plies_.last, verdict.moves.size()); ++ply) {
      position.play(verdict.moves[ply]);
      placement.follow(position.board(), verdict.moves[ply]);
      write_line(position, placement);
    }
  }

 private:
  PlyRange plies_;
  bool as_epd_;
};

}  // namespace

std::unique_ptr<Format> make_format(const Options& options) {
  switch (options.to) {
    case To::ndjson:
    case To::json: return std::make_unique<JsonFormat>(options);
    case To::csv:
    case To::tsv: return std::make_unique<TableFormat>(options);
    case To::uci:
    case To::san: return std::make_unique<MoveLineFormat>(options);
    case To::fen:
    case To::epd: return std::make_unique<PositionFormat>(options);
    case To::pgn: break;
  }
  return make_pgn_format(options);
}

}  // namespace pgnkit::convert
