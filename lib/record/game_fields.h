// The fields of a game. docs/record.md and docs/record.schema.json describe them for users.
#pragma once

#include <span>
#include <string_view>

#include "record/field.h"
#include "record/record.h"

namespace pgnkit::record {

/// Rises when a reader of older records would misread newer ones. Older records must always open.
inline constexpr int format_version = 1;

using GameField = Field<Record>;

std::span<const GameField> game_fields();

/// From a list such as "white,black,plies". Throws std::invalid_argument, naming the nearest field.
FieldList<Record> choose_game_fields(std::string_view names);

/// pgn-check's record.
inline constexpr std::string_view verdict_field_names =
    "format_version,source,index,offset,line,tags,valid,plies,final_fen,ending,threefold_ply,fivefold_ply,"
    "fifty_ply,"
    "seventyfive_ply,findings";

/// What pgn-convert's record adds to it.
inline constexpr std::string_view content_field_names =
    "white,black,result,white_elo,black_elo,date,year,eco,opening,time_base,time_increment,speed,termination,"
    "variant,"
    "start_fen,comments,moves,text";

/// Whether `tags`, `comments` and `moves` cannot hold all of the game, so that its record has `text`.
bool needs_source_text(Record& record);

}  // namespace pgnkit::record
