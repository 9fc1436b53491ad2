#include <algorithm>
#include <optional>

#include "common/pgn_options.h"
#include "common/session.h"
#include "convert/convert.h"
#include "convert/json_input.h"
#include "io/names.h"
#include "text/decimal.h"
#include "text/names.h"

namespace pgnkit::tools {
namespace {

using convert::From;
using convert::To;

Manual manual() {
  return {.name = "pgn-convert",
          .summary = "turn chess games into JSON, tables, clean PGN, moves or positions",
          .operands = "[FILE|DIRECTORY|-]...",
          .description =
              "Reads PGN, or JSON from pgn-convert or Lichess, and replays every game. JSON and tables of "
              "games or findings include faulty games. The other formats leave them out, and say so.",
          .examples = {{"pgn-convert dump.pgn.zst -o games.ndjson.zst",
                        "one JSON record a game, with tags, moves and verdict"},
                       {"pgn-convert --to csv --rows moves club.pgn", "a table with a row for each move"},
                       {"pgn-convert --to pgn --strip comments,variations club.pgn",
                        "bare games in the export format"},
                       {"pgn-convert --to fen --plies last --where checkmate club.pgn",
                        "the position of each mate"},
                       {"pgn-convert games.ndjson -o games.pgn", "back to PGN"}},
          .exit_codes = "0 if done, 1 if a game had to be left out, 2 if the work could not be done."};
}

std::vector<std::pair<std::string_view, To>> output_formats() {
  return {{"ndjson", To::ndjson}, {"json", To::json}, {"csv", To::csv}, {"tsv", To::tsv}, {"pgn", To::pgn},
          {"uci", To::uci},       {"san", To::san},   {"fen", To::fen}, {"epd", To::epd}};
}

convert::PlyRange parse_plies(std::string_view text) {
  if (text == "all" || text == "last") return {.final_only = text == "last"};
  const auto ply = [](std::string_view digits) { return CommandLine::parse_number(digits, 0, UINT32_MAX); };
  const std::size_t dash = text.find('-');
  if (dash == std::string_view::npos) return {ply(text), ply(text)};
  const convert::PlyRange range{dash > 0 ? ply(text.substr(0, dash)) : 1,
                                dash + 1 < text.size() ? ply(text.substr(dash + 1)) : SIZE_MAX};
  if (range.first > range.last) throw std::invalid_argument("the range ends before it starts");
  return range;
}

void declare_format_options(CommandLine& command, convert::Options& options) {
  command.group("JSON and tables");
  command.list("fields", "NAME,...", "the fields to write (see --list-fields); tables also take tag:Name",
               [&](std::string_view name) { options.fields.append(name).append(","); });
  command.list("move-fields", "uci,fen", "in JSON, add these to each move", [&](std::string_view extra) {
    const std::size_t which = CommandLine::index_of_choice(extra, {"uci", "fen", "san"});
    options.extras.uci |= which == 0;
    options.extras.fen |= which == 1;
  });
  command.alias("moves", "move-fields");
  command.choice<record::Rows>(
      "rows", "KIND", "in a table, what each row is (default: games)", options.rows,
      {{"games", record::Rows::games}, {"moves", record::Rows::moves}, {"findings", record::Rows::findings}});
  command.group("PGN");
  command.list(
      "strip", "PART,...", "leave out comments, variations, nags or clocks", [&](std::string_view part) {
        convert::Strip& strip = options.strip;
        const std::array parts{&strip.comments, &strip.variations, &strip.nags, &strip.clocks};
        *parts[CommandLine::index_of_choice(part, {"comments", "variations", "nags", "clocks"})] = true;
      });
  command.list("tags", "NAME,...",
               "keep only these tags, or 'roster' or 'none'; those that give the start position always stay",
               [&](std::string_view name) {
                 (options.tags ? *options.tags : options.tags.emplace()).emplace_back(name);
               });
  command.number("width", "N", "the longest line of moves, or 0 for no limit (default: 79)", options.width, 0,
                 UINT32_MAX);
  command.group("FEN and EPD");
  command.option("plies", "RANGE",
                 "after which plies: all (the default), last, 20, 10-30 or 10-; 0 is the start",
                 [&](const std::string& range) { options.plies = parse_plies(range); });
}

/// An option that the format would ignore is most likely a mistake.
void refuse_idle_options(const CommandLine& command, To to) {
  const auto only_for = [&](std::initializer_list<std::string_view> names, bool applies,
                            std::string_view formats) {
    for (const std::string_view name : names) {
      if (!applies && command.was_given(name))
        throw UsageError(fmt::format("--{} goes with --to {}", name, formats));
    }
  };
  const bool json = to == To::ndjson || to == To::json;
  const bool table = to == To::csv || to == To::tsv;
  only_for({"fields"}, json || table, "ndjson, json, csv or tsv");
  only_for({"move-fields"}, json, "ndjson or json");
  only_for({"rows"}, table, "csv or tsv");
  only_for({"strip", "tags", "width"}, to == To::pgn, "pgn");
  only_for({"plies"}, to == To::fen || to == To::epd, "fen or epd");
}

To format_named(std::string_view name) {
  if (name == "parquet")
    throw UsageError("Parquet is written by pgn-parquet, which comes with pgnkit's Python package");
  for (const auto& [known, format] : output_formats()) {
    if (known == name) return format;
  }
  return To::ndjson;
}

From format_of(const std::vector<std::string>& inputs) {
  const auto all_end_in = [&](const std::vector<std::string>& extensions) {
    return std::ranges::all_of(inputs, [&](const std::string& input) {
      return std::ranges::count(extensions, io::format_extension(input));
    });
  };
  return all_end_in({".ndjson", ".jsonl"})      ? From::ndjson
         : all_end_in(convert::json_extensions) ? From::json
                                                : From::pgn;
}

ExitCode report_losses(Session& session, const convert::Totals& totals, bool skip_invalid) {
  if (totals.other_starts != 0) {
    session.remark(
        fmt::format("pgn-convert: {} from a set-up position; '--to tsv --fields start_fen,uci' shows which\n",
                    text::counted(totals.other_starts, "game starts", "games start")));
  }
  const std::uint64_t left_out = totals.faulty + totals.not_checked;
  if (left_out != 0) {
    const std::string count =
        fmt::format("left out {} ({} faulty, {} not checked)", text::counted(left_out, "game", "games"),
                    text::grouped(totals.faulty), text::grouped(totals.not_checked));
    if (skip_invalid) {
      session.remark(fmt::format("pgn-convert: {}\n", count));
    } else {
      session.complain(count + "; pgn-check says why, and --skip-invalid accepts it");
    }
  }
  if (totals.oversized != 0) {
    session.complain(fmt::format("left out the moves of {} past the size limit",
                                 text::counted(totals.oversized, "game", "games")));
  }
  if (totals.bad_records != 0)
    session.complain("left out " + text::counted(totals.bad_records, "bad record", "bad records"));
  return totals.oversized != 0 || (!skip_invalid && left_out + totals.bad_records != 0) ? found_errors : done;
}

ExitCode run(CommandLine& command) {
  convert::Options options;
  std::optional<To> to;
  std::optional<From> from;
  command.group("Formats");
  command.option(
      "to", "FORMAT",
      "ndjson, json, csv, tsv, pgn, uci, san, fen or epd (default: by the extension of -o, or ndjson)",
      [&](const std::string& name) {
        to = format_named(name);
        std::vector<std::string_view> names;
        for (const auto& format : output_formats()) names.push_back(format.first);
        CommandLine::index_of_choice(name, names);
      });
  command.alias("format", "to");
  command.choice<From>("from", "FORMAT", "what the inputs are (default: by their extensions, or pgn)", from,
                       {{"pgn", From::pgn}, {"ndjson", From::ndjson}, {"json", From::json}});
  command.flag("skip-invalid", "leave out faulty and unchecked games, and exit with 0", options.skip_invalid);
  declare_format_options(command, options);
  archive::Reading reading;
  add_pgn_options(command, reading);
  Session session(command);
  session.parse();

  const std::string extension = io::format_extension(session.output_path());
  options.to = to ? *to : format_named(extension.substr(extension.empty() ? 0 : 1));
  options.from = from.value_or(format_of(session.inputs()));
  refuse_idle_options(command, options.to);
  convert::validate(options);
  if (options.from != From::pgn) session.search_for(convert::json_extensions);
  reading.settings = session.start();

  const convert::Totals totals = convert::convert_games(
      reading, options,
      {.write = [&](std::string_view text) { session.write_data(text); },
       .on_bad_record =
           [&](std::string_view source, text::Place place, std::string_view cause) {
             session.complain(place.byte_offset
                                  ? fmt::format("{}: byte {}: {}", source, *place.byte_offset, cause)
                                  : fmt::format("{}:{}: {}", source, place.line, cause));
           }});
  return session.finish(report_losses(session, totals, options.skip_invalid));
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
