#include <optional>

#include "check/check.h"
#include "common/pgn_options.h"
#include "common/session.h"
#include "io/names.h"

namespace pgnkit::tools {
namespace {

Manual manual() {
  return {.name = "pgn-check",
          .summary = "replay chess games and report what is wrong with them",
          .operands = "[FILE|DIRECTORY|-]...",
          .description =
              "Replays every main line and variation, and reports illegal moves, broken text, results that "
              "the board "
              "contradicts, repetitions and fifty-move draws. Inputs may be compressed or in archives.",
          .examples = {{"pgn-check club.pgn", "report each fault, then a summary"},
                       {"pgn-check --draws --board archive/",
                        "also list repetitions and fifty-move draws, and draw each fault"},
                       {"pgn-check --format ndjson --all dump.pgn.zst -o verdicts.ndjson",
                        "write a record for every game"},
                       {"pgn-check -q --deny wrong-mark --allow result-mismatch *.pgn",
                        "choose what counts as an error"}},
          .exit_codes = "0 if no game has an error, 1 if one has, 2 if the work could not be done."};
}

enum class SummaryOnly : std::uint8_t { text, json };

ExitCode run(CommandLine& command, int argc, const char* const* argv) {
  check::Options options;
  std::optional<check::Format> format;
  std::optional<SummaryOnly> summary_only;
  command.group("Report");
  command.choice<check::Format>("format", "FORMAT",
                                "the report's form (default: by the extension of -o, or text)", format,
                                {{"text", check::Format::text}, {"ndjson", check::Format::ndjson}});
  command.flag("draws", "list each game with a repetition, fifty moves or 75 moves", options.draws);
  command.flag("suggest", "for each bad move, list the likeliest changes that make the rest legal",
               options.suggest);
  command.flag("board", "draw the position of each finding", options.style.board);
  command.flag("all", "in text, show every warning; in NDJSON, write every game", options.every_game);
  command.choice<SummaryOnly>("summary", "FORMAT", "write nothing but the summary", summary_only,
                              {{"text", SummaryOnly::text}, {"json", SummaryOnly::json}});
  archive::Reading reading;
  add_pgn_options(command, reading);
  Session session(command);
  session.parse(argc, argv);

  const std::string extension = io::format_extension(session.output_path());
  const bool names_json = extension == ".ndjson" || extension == ".jsonl" || extension == ".json";
  options.format = summary_only ? check::Format::none
                                : format.value_or(names_json ? check::Format::ndjson : check::Format::text);
  if (options.every_game || options.format != check::Format::text) options.warnings = report::Warnings::show;
  if (session.quiet()) options.warnings = report::Warnings::hide;
  reading.settings = session.start();
  options.style.palette = session.palette();

  const check::Summary summary =
      check::check_games(reading, options, [&](std::string_view text) { session.write(text); });

  text::Buffer closing;
  if (summary_only == SummaryOnly::json) {
    check::write_summary_as_json(closing, summary);
    session.write(closing.view());
  } else if (options.format == check::Format::ndjson) {
    check::write_summary(closing, summary, options.warnings, session.stderr_palette());
    session.remark(closing.view());
  } else if (summary_only || !session.quiet()) {
    check::write_summary(closing, summary, options.warnings, session.palette());
    session.write(closing.view());
  }
  return session.finish(summary.counts.faulty != 0 ? found_errors : done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), [&](CommandLine& command) { return run(command, argc, argv); });
}
