#include <optional>
#include <string>

#include <fmt/core.h>

#include "common/outputs.h"
#include "common/pgn_options.h"
#include "common/session.h"
#include "dedupe/dedupe.h"
#include "dedupe/report.h"

#include "text/decimal.h"

namespace pgnkit::tools {
namespace {

Manual manual() {
  return {
      .name = "pgn-dedupe",
      .summary = "drop duplicate chess games and say why",
      .operands = "[FILE|DIRECTORY|-]...",
      .description =
          "Copies the games byte for byte and in their order, but only the richest copy of each. Copies have "
          "the same start and main line, and tags that can describe the same game. Doubtful ones are all "
          "kept and listed. Inputs may be compressed or in archives, and are never changed.",
      .examples = {{"pgn-dedupe archive/ -o clean.pgn --rejects dropped.pgn",
                    "merge many files, and keep what was dropped"},
                   {"pgn-dedupe club.pgn -o /dev/null --report -", "only show what would be dropped"},
                   {"pgn-dedupe --truncated live.pgn final.pgn -o all.pgn.zst --report groups.ndjson",
                    "also drop games that were cut short"}},
      .exit_codes = "0 if the work was done, with or without duplicates; 2 if it could not be done."};
}

struct Request {
  bool truncated = false;
  std::optional<std::string> report;
  std::optional<dedupe::Format> format;
  Rejects rejects;
};

void add_options(CommandLine& command, Request& request) {
  command.group("Duplicates");
  command.flag("truncated", "also drop a game of 20 plies or more that is the beginning of another",
               request.truncated);
  request.rejects.declare(command);
  add_path_option(command, "report", "explain each group of duplicates and each doubt in FILE; - is stdout",
                  request.report);
  command.choice<dedupe::Format>("format", "FORMAT", "the report's form (default: by its extension, or text)",
                                 request.format,
                                 {{"text", dedupe::Format::text}, {"ndjson", dedupe::Format::ndjson}});
}

void refuse_conflicts(const Request& request, const std::string& output) {
  if (request.format && !request.report)
    throw UsageError("--format is the form of --report, which is missing");
  const std::optional<std::string>& rejects = request.rejects.path();
  if (rejects && is_same_output(*rejects, output)) throw UsageError("--rejects needs a file of its own");
  if (request.report && is_same_output(*request.report, output))
    throw UsageError("--report needs a file of its own; for the report alone, add -o /dev/null");
  if (request.report && rejects && is_same_output(*request.report, *rejects))
    throw UsageError("--report and --rejects need a file each");
}

dedupe::Format format_of(const Request& request) {
  if (!request.report) return dedupe::Format::first_doubts;
  return request.format.value_or(names_json(*request.report) ? dedupe::Format::ndjson : dedupe::Format::text);
}

std::string summary_of(const dedupe::Outcome& outcome, const Request& request) {
  text::Buffer out;
  out << "kept " << text::grouped(outcome.kept()) << " of " << text::counted(outcome.games, "game", "games")
      << ", dropped " << text::counted(outcome.dropped, "duplicate", "duplicates");
  if (outcome.dropped_with_own_notes != 0)
    out << " (" << text::grouped(outcome.dropped_with_own_notes) << " with other notes than the kept copy)";
  if (outcome.unselected != 0) out << " and " << text::grouped(outcome.unselected) << " by --where";
  if (outcome.doubts != 0) out << "; left " << text::counted(outcome.doubts, "doubt", "doubts") << " to you";
  if (!request.report && outcome.doubts > dedupe::Report::doubts_shown)
    out << ", which --report lists in full";
  return std::string((out << '\n').view());
}

ExitCode run(CommandLine& command) {
  Request request;
  archive::Reading reading;
  add_options(command, request);
  add_pgn_options(command, reading);
  Session session(command);
  command.unlist("shard");
  session.parse();
  refuse_conflicts(request, session.output_path());
  session.refuse_shard("duplicates may lie in different shards");
  reading.settings = session.start();

  request.rejects.open(session);
  std::optional<io::Output> report_file;
  if (request.report) report_file.emplace(*request.report, session.inputs());

  splice::Stream kept([&](std::string_view text) { session.write_data(text); });
  splice::Stream rejected([&](std::string_view text) { request.rejects.write(text); });
  dedupe::Report report(format_of(request), [&](std::string_view text) {
    report_file ? report_file->write(text) : session.remark(text);
  });
  const dedupe::Outcome outcome = dedupe::dedupe_games(
      reading, {.prefixes = request.truncated ? dedupe::Prefixes::match : dedupe::Prefixes::ignore,
                .kept = &kept,
                .rejected = request.rejects.path() ? &rejected : nullptr,
                .listener = &report});

  request.rejects.commit(session);
  if (report_file) session.commit(*report_file);
  session.remark(summary_of(outcome, request));
  return session.finish(done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
