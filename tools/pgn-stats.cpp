#include <algorithm>
#include <filesystem>
#include <optional>

#include "common/pgn_options.h"
#include "common/session.h"
#include "io/listing.h"
#include "io/names.h"
#include "stats/collect.h"
#include "stats/csv.h"
#include "stats/html.h"
#include "stats/json.h"
#include "stats/table.h"
#include "stats/text_files.h"
#include "text/decimal.h"

namespace pgnkit::tools {
namespace {

Manual manual() {
  return {
      .name = "pgn-stats",
      .summary = "count what is in an archive of chess games",
      .operands = "[FILE|DIRECTORY|-]...",
      .description =
          "Counts results, lengths, ratings, moves, draws, faults, openings and clock use in one pass, and "
          "scores groups of games, such as each player's. Counts are exact, and saved results can be added "
          "up.",
      .examples = {{"pgn-stats club.pgn", "every section, as tables"},
                   {"pgn-stats --by player -o report.html club.pgn", "a web page, with a table of players"},
                   {"pgn-stats --by rating,speed --where 'year >= 2020' archive/",
                    "scores by rating band and speed"},
                   {"pgn-stats --by pairing match.pgn", "the Elo difference of each pair"},
                   {"pgn-stats --explore '1. e4 c5' archive/", "what was played next"},
                   {"pgn-stats --merge jan.json feb.json -o both.html",
                    "add up results saved with -o FILE.json"}},
      .exit_codes = "0 if the games were counted, faulty or not, 2 if the work could not be done."};
}

enum class Format : std::uint8_t { table, json, csv, html };

constexpr std::string_view counting_group = "What to count";

struct Choices {
  stats::Request request;
  std::string by;
  std::vector<std::string> opening_files, alias_files;
  bool merge = false;
  std::optional<Format> format;
  stats::Selection selection;
  std::string title;
};

void declare(CommandLine& command, Choices& choices) {
  stats::Request& request = choices.request;
  command.group(counting_group);
  command.list(
      "show", "SECTION,...",
      "overview, moves, draws, quality, openings, clocks or all (default: all, but none with --by or "
      "--explore, except in HTML)",
      [&](std::string_view name) { request.sections.add(name); });
  command.list(
      "by", "FIELD,...",
      "score groups of games: by any field, tag(NAME), player, opponent, color, pairing, or bands of "
      "rating, opponent_rating or game_rating; FIELD:N makes bands N wide",
      [&](std::string_view field) { request.by = stats::Grouping(choices.by.append(",").append(field)); });
  command.option("explore", "POSITION",
                 "count the next moves from a FEN, from moves such as '1. e4 c5', or from 'start'",
                 [&](const std::string& position) { request.explore = stats::parse_position(position); });
  command.option(
      "openings", "FILE...",
      "name openings by position, from .tsv files with the columns eco, name and pgn, or a directory of them",
      [&](const std::string& path) { choices.opening_files.push_back(path); });
  command.option("aliases", "FILE", "count a player's spellings as one, from lines of NAME = SPELLING = ...",
                 [&](const std::string& path) { choices.alias_files.push_back(path); });

  command.group("Report");
  command.choice<Format>("format", "FORMAT", "the report's form (default: by the extension of -o, or text)",
                         choices.format,
                         {{"text", Format::table},
                          {"table", Format::table},
                          {"json", Format::json},
                          {"csv", Format::csv},
                          {"html", Format::html}});
  command.number("top", "N", "list only the first N groups, openings, moves and time controls",
                 choices.selection.top, 1, SIZE_MAX);
  command.number("min-games", "N", "list only those with at least N games", choices.selection.min_games, 0,
                 UINT64_MAX);
  using stats::Order;
  command.choice<Order>("sort", "ORDER", "their order (default: by games, but numbers and dates by key)",
                        choices.selection.order,
                        {{"games", Order::games},
                         {"key", Order::key},
                         {"score", Order::score},
                         {"performance", Order::performance}});
  command.option("title", "TEXT", "the heading of the web page", choices.title);
  command.flag("merge", "read saved JSON results in place of games, and add them up", choices.merge);
}

Format format_for(const std::string& output_path) {
  const std::string extension = io::format_extension(output_path);
  if (extension == ".json") return Format::json;
  if (extension == ".csv") return Format::csv;
  return extension == ".html" || extension == ".htm" ? Format::html : Format::table;
}

/// Saved results cannot be counted anew, and ignoring such an option would pass off a wrong answer.
void refuse_counting_options(const CommandLine& command) {
  for (const Option& option : command.options()) {
    const bool needs_games = option.group == counting_group || option.group == "Reading games";
    if (needs_games && command.was_given(option.name)) {
      throw UsageError(
          fmt::format("--merge reads no games, so give --{} when the parts are counted", option.name));
    }
  }
}

/// The shell turns `--openings *.tsv` into one value and some operands.
void take_opening_files(std::vector<std::string>& inputs, std::vector<std::string>& opening_files) {
  if (opening_files.empty()) return;
  const auto tables = std::ranges::stable_partition(
      inputs, [](const std::string& path) { return io::format_extension(path) != ".tsv"; });
  opening_files.insert(opening_files.end(), tables.begin(), tables.end());
  inputs.erase(tables.begin(), tables.end());
  if (inputs.empty()) inputs = {"-"};
}

void read_tables(const std::vector<std::string>& paths, const std::string& extension,
                 const std::string& output_path, auto& into) {
  for (const io::Input& input : io::list_inputs(paths, {&extension, 1})) {
    if (std::error_code absent; std::filesystem::equivalent(input.path, output_path, absent)) {
      throw io::Error(output_path, "the output is also an input; write to another file");
    }
  }
  stats::for_each_text(paths, extension, [&](const std::string& text) { into.read(text); });
}

stats::Statistics count_games(Choices& choices, archive::Reading& reading, const Session& session) {
  stats::Request& request = choices.request;
  take_opening_files(reading.settings.inputs, choices.opening_files);
  read_tables(choices.opening_files, ".tsv", session.output_path(), request.openings);
  read_tables(choices.alias_files, ".txt", session.output_path(), request.aliases);
  const bool asks_one_thing = request.explore || !choices.by.empty();
  if (request.sections.empty() && (!asks_one_thing || choices.format == Format::html))
    request.sections = stats::Sections::all();
  return stats::collect(reading, request);
}

ExitCode run(CommandLine& command) {
  Choices choices;
  declare(command, choices);
  archive::Reading reading;
  add_pgn_options(command, reading);
  Session session(command);
  session.parse();
  if (!choices.format) choices.format = format_for(session.output_path());
  if (choices.merge) {
    refuse_counting_options(command);
    session.refuse_shard("--merge reads no games, so give it when the parts are counted");
    session.search_for({".json"});
  }
  reading.settings = session.start();

  const stats::Statistics result =
      choices.merge ? stats::merge_files(session.inputs()) : count_games(choices, reading, session);
  if (choices.merge && result.failed_inputs != 0) {
    session.fail("the sum is incomplete",
                 fmt::format("{} of the parts could not be read to the end",
                             text::counted(result.failed_inputs, "input", "inputs")));
  }
  // Tables of nothing would only bury the complaint.
  if (result.games == 0 && result.failed_inputs != 0) return could_not_work;

  const stats::Write write = [&](std::string_view text) { session.write(text); };
  switch (*choices.format) {
    case Format::table: stats::write_tables(result, choices.selection, session.palette(), write); break;
    case Format::json: stats::write_json(result, choices.selection, write); break;
    case Format::html: stats::write_html(result, choices.selection, choices.title, write); break;
    case Format::csv:
      stats::write_csv(result, choices.selection, [&](std::string_view text) { session.write_data(text); });
      break;
  }
  return session.finish(done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
