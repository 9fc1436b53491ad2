#include <optional>
#include <string>
#include <vector>

#include "common/outputs.h"
#include "common/pgn_options.h"
#include "common/session.h"

#include "repair/diff.h"
#include "repair/fix.h"

namespace pgnkit::tools {
namespace {

using repair::Kind;

Manual manual() {
  return {.name = "pgn-fix",
          .summary = "apply the repairs that are certain, and keep every other byte",
          .operands = "[FILE|DIRECTORY|-]...",
          .description =
              "Repairs marks, move numbers, spellings, results, tags, quoting and encoding, and an ambiguous "
              "move that the rest of the game settles. Each repaired game is read and replayed again. A game "
              "that would still have an error stays exactly as it is. Each edit is listed on stderr, or in "
              "the log.",
          .examples = {{"pgn-fix --diff club.pgn", "see what would change"},
                       {"pgn-fix club.pgn -o fixed.pgn", "write a repaired copy"},
                       {"pgn-fix --in-place --log edits.txt archive/", "repair the files themselves"},
                       {"pgn-fix --guess --diff club.pgn", "also guess at illegal moves"}},
          .exit_codes = "0 if no error remains, 1 if one does, 2 if the work could not be done."};
}

struct Request {
  bool diff = false;
  bool in_place = false;
  bool guess = false;
  std::string log_path;
  std::vector<Kind> only, skipped;

  repair::Kinds kinds() const {
    repair::Kinds kinds = only.empty() ? repair::Kinds::certain() : repair::Kinds{};
    for (const Kind kind : only) kinds.set(kind, true);
    for (const Kind kind : skipped) kinds.set(kind, false);
    kinds.set(Kind::guess, guess);
    return kinds;
  }
};

void declare(CommandLine& command, Request& request) {
  const auto collect = [](std::vector<Kind>& kinds) {
    return [&kinds](std::string_view name) {
      const std::vector<std::string_view> certain(repair::kind_names.begin(), repair::kind_names.end() - 1);
      kinds.push_back(static_cast<Kind>(CommandLine::index_of_choice(name, certain)));
    };
  };
  command.group("Repairs");
  command.flag("diff", "write a unified diff instead of the games", request.diff);
  command.flag("in-place,i", "replace each file that needs it, in one step", request.in_place);
  command.option("log", "FILE", "list the edits in FILE, as NDJSON if it ends in .ndjson", request.log_path);
  command.list("only", "KIND,...",
               "make only these repairs: mark, number, spelling, result, tag, quoting, encoding, ambiguity",
               collect(request.only));
  command.list("skip", "KIND,...", "make all repairs but these", collect(request.skipped));
  command.flag(
      "guess",
      "also apply the first suggestion of pgn-check --suggest, and keep the written move in a comment",
      request.guess);
}

void refuse_conflicts(const CommandLine& command, const Request& request, const Session& session) {
  if (request.in_place && (request.diff || command.was_given("output")))
    throw UsageError("--in-place writes to its inputs, so it goes with neither --diff nor -o");
  const std::string mode = request.in_place ? "--in-place" : "--diff";
  for (const std::string option : {"encoding", "shard"}) {
    if ((request.in_place || request.diff) && command.was_given(option))
      throw UsageError(mode + " works on whole files as they are stored; with --" + option +
                       ", write a copy with -o");
  }
  if (command.was_given("piece-letters") && !request.kinds().has(Kind::spelling))
    throw UsageError("--piece-letters translates the moves, which needs the spelling repair");

  if (!request.in_place && !request.log_path.empty() &&
      is_same_output(request.log_path, session.output_path()))
    throw UsageError("the log and the output must go to different places");
}

ExitCode run(CommandLine& command) {
  Request request;
  declare(command, request);
  archive::Reading reading;
  add_pgn_options(command, reading);
  Session session(command);
  session.parse();
  refuse_conflicts(command, request, session);
  reading.settings = session.start();

  repair::Options options;
  options.kinds = request.kinds();
  options.style.palette = session.stderr_palette();
  if (!session.quiet()) options.remarks = [&](std::string_view text) { session.remark(text); };
  std::optional<io::Output> log;
  if (!request.log_path.empty()) {
    log.emplace(request.log_path, session.inputs());
    if (names_json(request.log_path)) options.log_format = repair::LogFormat::ndjson;
    options.log = [&](std::string_view text) { log->write(text); };
  } else if (!request.diff) {
    options.log = options.remarks;
  }

  const repair::Write write = [&](std::string_view text) { session.write_data(text); };
  repair::UnifiedDiff diff(write);
  repair::JoinedText games(write);
  const repair::Summary summary = request.in_place ? repair::fix_files_in_place(reading, options)
                                  : request.diff   ? repair::fix_games(reading, options, diff)
                                                   : repair::fix_games(reading, options, games);

  text::Buffer closing;
  repair::write_summary(closing, summary, session.stderr_palette());
  session.remark(closing.view());
  // Files that were replaced stay so when another fails, and their log must stand too.
  if (log && request.in_place) log->commit();
  if (log && !request.in_place) session.commit(*log);
  return session.finish(summary.faulty != 0 ? found_errors : done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
