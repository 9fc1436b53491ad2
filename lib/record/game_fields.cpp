#include "record/game_fields.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "chess/fen.h"
#include "pgn/tag_values.h"
#include "pgn/typography.h"
#include "record/json.h"
#include "record/move_fields.h"
#include "replay/outcome.h"
#include "text/encoding.h"
#include "text/lines.h"
#include "text/names.h"

namespace pgnkit::record {
namespace {

using pgn::TagName;

Value whole_number(std::uint64_t number) { return static_cast<std::int64_t>(number); }
Value if_known(std::optional<std::uint64_t> number) { return number ? whole_number(*number) : Value{}; }

template <TagName name>
Value tag_text(Record& record) {
  const pgn::Tag* const tag = record.game().find(name);
  if (tag == nullptr || pgn::is_placeholder(tag->raw_value(record.game().source))) return {};
  return text::trimmed(record.text_of(*tag));
}

template <TagName name>
Value rating(Record& record) {
  // 0 is how many programs write "unrated".
  const std::optional<int> elo = pgn::parse_rating(record.game().raw_value(name));
  return elo != 0 ? integer_or_missing(elo) : Value{};
}

pgn::Date date_of(const Record& record) {
  const pgn::Date date = pgn::parse_date(record.game().raw_value(TagName::date)).value_or(pgn::Date{});
  // Lichess's older dumps have only UTCDate.
  return date.year != 0 ? date
                        : pgn::parse_date(record.game().raw_value(TagName::utc_date)).value_or(pgn::Date{});
}

Value known(int date_part) { return date_part != 0 ? whole_number(date_part) : Value{}; }

Value whole_date(Record& record) {
  const pgn::Date date = date_of(record);
  return date.year != 0 && date.month != 0 && date.day != 0 ? Value{date} : Value{};
}

Value result(Record& record) {
  const pgn::GameResult recorded = replay::recorded_result(record.game());
  return recorded != pgn::GameResult::unknown ? Value{name(recorded)} : Value{};
}

pgn::TimeControl time_control(const Record& record) {
  return pgn::parse_time_control(record.game().raw_value(TagName::time_control));
}

Value seconds(std::optional<double> amount) {
  return amount ? Value{text::Thousandths{std::llround(*amount * 1000)}} : Value{};
}

Value speed(Record& record) {
  // The standard's "-" is a game without a clock. Only on Lichess does that mean correspondence.
  const bool no_clock = record.game().raw_value(TagName::time_control) == "-";
  if (no_clock && record.game().raw_value(TagName::site).find("lichess") == std::string_view::npos) return {};
  return text_or_missing(time_control(record).speed);
}

Value termination(Record& record) {
  const auto known_value = pgn::parse_termination(record.game().raw_value(TagName::termination));
  return known_value ? Value{name(*known_value)} : Value{};
}

Value variant(Record& record) {
  std::optional<chess::Variant> rules = pgn::parse_variant(record.game().raw_value(TagName::variant));
  if (!rules) {
    std::string lower(record.text_of(*record.game().find(TagName::variant)));
    std::ranges::transform(lower, lower.begin(), text::lowered);
    return record.keep(std::move(lower));
  }
  if (rules == chess::Variant::standard && record.game().find(TagName::fen) != nullptr) {
    rules = chess::read_fen(record.game().raw_value(TagName::fen)).variant;
  }
  return std::string_view{rules == chess::Variant::chess960 ? "chess960" : "standard"};
}

Value start_fen(Record& record) {
  static const std::string usual = chess::to_fen(chess::Position::start());
  const replay::Verdict& verdict = record.verdict();
  if (!verdict.started) return {};
  return record.game().find(TagName::fen) != nullptr ? record.keep(chess::to_fen(verdict.start)) : usual;
}

Value final_fen(Record& record) {
  return record.verdict().started ? record.keep(chess::to_fen(record.verdict().final)) : Value{};
}

/// A fact of the board is unknown for a game that was not replayed.
template <auto holds>
Value fact(Record& record) {
  return record.verdict().started ? Value{static_cast<bool>(holds(record.verdict()))} : Value{};
}

template <replay::Severity severity>
Value count_findings(Record& record) {
  return whole_number(std::ranges::count(record.verdict().findings, severity, &replay::Finding::severity));
}

Value source_text(Record& record) {
  if (!needs_source_text(record) || record.game().oversized) return {};
  std::string_view rest = record.game().text();
  rest = text::trimmed(rest.substr(pgn::skip_blanks(rest, 0)));
  // Line by line, as one game can hold both encodings.
  std::string decoded;
  while (!rest.empty()) {
    const std::string_view line = rest.substr(0, text::line_end(rest, 0) + 1);
    decoded += text::to_utf8(line);
    rest.remove_prefix(line.size());
  }
  return record.keep(std::move(decoded));
}

template <void (*write)(text::Buffer&, Record&)>
Value as_json(Record& record) {
  text::Buffer json;
  write(json, record);
  return record.keep(std::string(json.view()));
}

void write_plain_moves(text::Buffer& out, Record& record) { MovesWriter({}).write_moves(out, record); }
void write_comments(text::Buffer& out, Record& record) {
  MovesWriter({}).write_opening_comments(out, record);
}

template <auto spell>
Value main_line(Record& record) {
  text::Buffer line;
  spell(line, record);
  return record.verdict().started ? record.keep(std::string(line.view())) : Value{};
}

constexpr Type boolean = Type::boolean, integer = Type::integer, number = Type::number, string = Type::text,
               date = Type::date, nested = Type::nested;
using V = const replay::Verdict&;
constexpr Needs tags = Needs::tags, replayed = Needs::replay, notation = Needs::notation;

// clang-format off
constexpr auto fields = std::to_array<GameField>({
  {"format_version", integer, tags, "the version of this record's format",
   [](Record&) { return whole_number(format_version); }},
  {"source", string, tags, "the file, or - for standard input",
   [](Record& r) { return Value{r.source()}; }},
  {"index", integer, tags, "the game's number in its source, from 1",
   [](Record& r) { return if_known(r.index()); }},
  {"offset", integer, tags, "where the game starts, in uncompressed bytes",
   [](Record& r) { return whole_number(r.byte_offset()); }},
  {"line", integer, tags, "the line on which the game starts, from 1",
   [](Record& r) { return if_known(r.place_of(r.game().start).known_line()); }},
  {"tags", nested, tags, "every tag, in order", as_json<write_tags>},

  {"event", string, tags, "the Event tag", tag_text<TagName::event>},
  {"site", string, tags, "the Site tag", tag_text<TagName::site>},
  {"round", string, tags, "the Round tag", tag_text<TagName::round>},
  {"white", string, tags, "White's name", tag_text<TagName::white>},
  {"black", string, tags, "Black's name", tag_text<TagName::black>},
  {"result", string, tags, "1-0, 0-1 or 1/2-1/2, from the Result tag or else the closing result", result},
  {"white_elo", integer, tags, "White's rating", rating<TagName::white_elo>},
  {"black_elo", integer, tags, "Black's rating", rating<TagName::black_elo>},
  {"date", date, tags, "the day of the game, if Date or UTCDate gives all of it", whole_date},
  {"year", integer, tags, "the year of the game", [](Record& r) { return known(date_of(r).year); }},
  {"month", integer, tags, "the month of the game, from 1", [](Record& r) { return known(date_of(r).month); }},
  {"eco", string, tags, "the ECO tag", tag_text<TagName::eco>},
  {"opening", string, tags, "the Opening tag", tag_text<TagName::opening>},
  {"time_control", string, tags, "the TimeControl tag", tag_text<TagName::time_control>},
  {"time_base", number, tags, "seconds on each clock at the start",
   [](Record& r) { return seconds(time_control(r).base_seconds); }},
  {"time_increment", number, tags, "seconds added for each move",
   [](Record& r) { return seconds(time_control(r).increment_seconds); }},
  {"speed", string, tags, "ultrabullet, bullet, blitz, rapid, classical or correspondence", speed},
  {"termination", string, tags,
   "normal, time forfeit, abandoned, adjudication, rules infraction, unterminated, death or emergency", termination},
  {"variant", string, tags, "standard, chess960, or another Variant tag in lower case", variant},

  {"valid", boolean, replayed, "no finding is an error; missing for a game that was not checked",
   [](Record& r) { return r.verdict().valid ? Value{*r.verdict().valid} : Value{}; }},
  {"plies", integer, replayed, "half-moves of the main line that were replayed",
   [](Record& r) { return whole_number(r.verdict().moves.size()); }},
  {"start_fen", string, replayed, "the position before the first move", start_fen},
  {"final_fen", string, replayed, "the position after the last move replayed", final_fen},
  {"ending", string, replayed, "checkmate, stalemate or insufficient-material",
   [](Record& r) { return text_or_missing(name(r.verdict().ending)); }},
  {"checkmate", boolean, replayed, "the game ends in mate",
   fact<[](V v) { return v.ending == chess::Ending::checkmate; }>},
  {"stalemate", boolean, replayed, "the game ends in stalemate",
   fact<[](V v) { return v.ending == chess::Ending::stalemate; }>},
  {"threefold", boolean, replayed, "a position stood three times", fact<[](V v) { return v.draws.threefold; }>},
  {"fivefold", boolean, replayed, "a position stood five times", fact<[](V v) { return v.draws.fivefold; }>},
  {"fifty", boolean, replayed, "50 moves passed without a capture or a pawn move",
   fact<[](V v) { return v.draws.fifty_ply; }>},
  {"seventyfive", boolean, replayed, "75 moves passed without a capture or a pawn move",
   fact<[](V v) { return v.draws.seventyfive_ply; }>},
  {"threefold_ply", integer, replayed, "the first ply after which threefold holds",
   [](Record& r) { return integer_or_missing(r.verdict().draws.threefold_ply()); }},
  {"fivefold_ply", integer, replayed, "the first ply after which fivefold holds",
   [](Record& r) { return integer_or_missing(r.verdict().draws.fivefold_ply()); }},
  {"fifty_ply", integer, replayed, "the first ply after which fifty holds",
   [](Record& r) { return integer_or_missing(r.verdict().draws.fifty_ply); }},
  {"seventyfive_ply", integer, replayed, "the first ply after which seventyfive holds",
   [](Record& r) { return integer_or_missing(r.verdict().draws.seventyfive_ply); }},
  {"errors", integer, replayed, "how many findings are errors", count_findings<replay::Severity::error>},
  {"warnings", integer, replayed, "how many findings are warnings", count_findings<replay::Severity::warning>},
  {"findings", nested, replayed, "what is wrong with the game", as_json<write_findings>},
  {"text", string, replayed, "the source text of a game that the other fields cannot hold whole", source_text},
  {"uci", string, replayed, "the main line in UCI, with spaces between", main_line<write_uci_line>},

  {"san", string, notation, "the main line in SAN, with spaces between", main_line<write_san_line>},
  {"comments", nested, notation, "the comments before the first move", as_json<write_comments>},
  {"moves", nested, notation, "the moves with their annotations and variations", as_json<write_plain_moves>},
});
// clang-format on

}  // namespace

std::span<const GameField> game_fields() { return fields; }

FieldList<Record> choose_game_fields(std::string_view names) {
  FieldList<Record> chosen;
  for (const std::string_view name : text::split_list(names)) {
    const GameField* const field = find_field(game_fields(), name);
    if (field == nullptr) throw text::unknown_name("field", name, text::names_of(fields));
    if (std::ranges::find(chosen, field) == chosen.end()) chosen.push_back(field);
  }
  return chosen;
}

bool needs_source_text(Record& record) {
  const replay::Verdict& verdict = record.verdict();
  return verdict.valid != true || !verdict.whole || verdict.variation_depth > deepest_json_variation;
}

}  // namespace pgnkit::record
