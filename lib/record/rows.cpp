#include "record/rows.h"

#include <algorithm>

#include "text/names.h"

namespace pgnkit::record {
namespace {

constexpr std::string_view tag_prefix = "tag:";

std::string_view usual_names(Rows rows) {
  if (rows == Rows::moves) return "source,index,ply,move_number,color,san,uci,clock,eval,mate,nags,comment";
  if (rows == Rows::findings)
    return "source,index,white,black,severity,code,reason,line,column,ply,move,fen,message,remedy";
  return "source,index,event,site,round,white,black,result,white_elo,black_elo,date,year,eco,opening,time_"
         "base,"
         "time_increment,speed,termination,variant,valid,plies,ending,threefold_ply,fivefold_ply,fifty_ply,"
         "seventyfive_ply,errors,warnings,start_fen,final_fen,san";
}

Column column_named(Rows rows, std::string_view name) {
  Column column{std::string(name)};
  const auto take = [&]<typename Subject>(std::span<const Field<Subject>> table,
                                          const Field<Subject>*& field) {
    field = find_field(table, name);
    if (field == nullptr) return false;
    column.type = field->type;
    column.needs = field->needs;
    return true;
  };
  if (name.starts_with(tag_prefix) || (rows == Rows::moves && take(move_fields(), column.move)) ||
      (rows == Rows::findings && take(finding_fields(), column.finding)) ||
      take(game_fields(), column.game)) {
    return column;
  }
  std::vector<std::string_view> known = rows == Rows::moves      ? text::names_of(move_fields())
                                        : rows == Rows::findings ? text::names_of(finding_fields())
                                                                 : std::vector<std::string_view>{};
  for (const GameField& field : game_fields()) known.push_back(field.name);
  throw text::unknown_name("field", name, known);
}

}  // namespace

RowReader::RowReader(Rows rows, std::string_view names) : rows_(rows) {
  for (const std::string_view name : text::split_list(names.empty() ? usual_names(rows) : names)) {
    if (std::ranges::find(columns_, name, &Column::name) == columns_.end())
      columns_.push_back(column_named(rows, name));
  }
  values_.resize(columns_.size());
}

Needs RowReader::needs() const {
  Needs most = rows_ == Rows::moves ? Needs::notation : rows_ == Rows::findings ? Needs::replay : Needs::tags;
  for (const Column& column : columns_) most = std::max(most, column.needs);
  return most;
}

void RowReader::read_game(Record& record) {
  fill(&Column::game, record);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!columns_[i].name.starts_with(tag_prefix)) continue;
    const pgn::Tag* const tag =
        record.game().find(std::string_view{columns_[i].name}.substr(tag_prefix.size()));
    values_[i] = tag != nullptr ? Value{record.text_of(*tag)} : Value{};
  }
}

}  // namespace pgnkit::record
