#include <algorithm>
#include <filesystem>

#include "common/policy_options.h"
#include "common/position_options.h"
#include "common/report_options.h"
#include "common/session.h"
#include "positions/check.h"
#include "positions/reader.h"

namespace pgnkit::tools {
namespace {

using positions::Format;

Manual manual() {
  return {
      .name = "fen-check",
      .summary = "validate FEN and EPD lines",
      .operands = "[FILE|DIRECTORY|-]...",
      .description =
          "Reads one position a line, and reports broken text, positions that no game can reach and illegal "
          "moves in EPD operations. Inputs may be compressed or in archives. Directories are searched for "
          ".fen and .epd files.",
      .examples = {{"fen-check suite.epd", "report each fault, then a summary"},
                   {"fen-check --normalize scraped.fen -o clean.fen",
                    "keep the valid lines, in one spelling"},
                   {"fen-check --winnable --format ndjson endings.fen", "say which sides can still mate"},
                   {"fen-check --allow unreachable problems.fen", "accept all that can be played from"}},
      .exit_codes = "0 if no line has an error, 1 if one has, 2 if the work could not be done."};
}

void add_options(CommandLine& command, positions::Options& options) {
  command.flag("board", "draw the position of each finding", options.style.board);
  command.flag("all", "in text, show every warning; in NDJSON, write every line", options.every_line);
  command.flag("normalize", "write each valid line in its standard spelling, and the report to stderr",
               options.normalize);
  command.flag("winnable", "say of each position which sides can still mate", options.winnable);
  add_budget_option(command, options.budget);
  command.group("Reading positions");
  add_variant_option(command, options.rules.variant);
  command.flag("strict", "make an error of each departure from the letter of the standard",
               options.rules.strict);
  add_policy_options(command, options.rules.policy);
}

void refuse_typed_position(std::string_view input) {
  const std::string_view placement = input.substr(0, input.find(' '));
  if (std::ranges::count(placement, '/') == 7 &&
      placement.find_first_not_of("/12345678KQRBNPkqrbnp") == std::string_view::npos &&
      !std::filesystem::exists(input))
    throw UsageError("that is a position, not a file; pipe it in, or give it to fen-inspect");
}

ExitCode run(CommandLine& command) {
  positions::Options options;
  ReportOptions report_options(command);
  add_options(command, options);
  Session session(command, positions::extensions());
  session.parse();
  refuse_typed_position(session.inputs().front());
  if (report_options.summary_only() && options.normalize)
    throw UsageError("--summary writes no lines, so it cannot go with --normalize");

  options.format = report_options.format(session);
  options.warnings = report_options.warnings(session, options.every_line);
  const batch::Settings settings = session.start();
  const bool writes_lines = options.normalize && options.format == Format::text;
  options.style.palette = writes_lines ? session.stderr_palette() : session.palette();

  const auto report = [&](std::string_view text) {
    if (!writes_lines) {
      session.write(text);
    } else if (session.quiet()) {
      session.to_stderr(text);  // only errors are left, and each stands for a line left out
    } else {
      session.remark(text);
    }
  };
  const positions::Summary summary = positions::check_lines(
      settings, options, {report, [&](std::string_view text) { session.write_data(text); }});

  report_options.close(session, summary, options.warnings, writes_lines || options.format == Format::ndjson);
  if (writes_lines && summary.counts.faulty != 0) session.remark("The faulty lines were left out.\n");
  return session.finish(summary.counts.faulty != 0 ? found_errors : done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
