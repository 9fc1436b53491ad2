#include "check/check.h"
#include "common/pgn_options.h"
#include "common/report_options.h"
#include "common/session.h"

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

ExitCode run(CommandLine& command) {
  check::Options options;
  ReportOptions report(command);
  command.flag("draws", "list each game with a repetition, fifty moves or 75 moves", options.draws);
  command.flag("suggest", "for each bad move, list the likeliest changes that make the rest legal",
               options.suggest);
  command.flag("board", "draw the position of each finding", options.style.board);
  command.flag("all", "in text, show every warning; in NDJSON, write every game", options.every_game);
  archive::Reading reading;
  add_pgn_options(command, reading);
  Session session(command);
  session.parse();

  options.format = report.format(session);
  options.warnings = report.warnings(session, options.every_game);
  reading.settings = session.start();
  options.style.palette = session.palette();

  const check::Summary summary =
      check::check_games(reading, options, [&](std::string_view text) { session.write(text); });

  report.close(session, summary, options.warnings, options.format == check::Format::ndjson);
  return session.finish(summary.counts.faulty != 0 ? found_errors : done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
