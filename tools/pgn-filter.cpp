#include <charconv>
#include <memory>
#include <optional>

#include <fmt/core.h>

#include "common/outputs.h"
#include "common/pgn_options.h"
#include "common/session.h"
#include "filter/filter.h"
#include "filter/split.h"
#include "text/decimal.h"

namespace pgnkit::tools {
namespace {

Manual manual() {
  return {
      .name = "pgn-filter",
      .summary = "select, sample and split chess games",
      .operands = "[FILE|DIRECTORY|-]...",
      .description =
          "Copies the chosen games byte for byte; with no test, all of them. --where chooses first, "
          "then --sample, then --limit. Inputs may be compressed or in archives.",
      .examples = {{R"(pgn-filter --where 'player ~ "carlsen" and year >= 2020' twic/)", "select by tags"},
                   {R"(pgn-filter --count --where 'material("KRPvKR")' dump.pgn.zst)", "search the board"},
                   {"pgn-filter --where valid club.pgn -o good.pgn --rejects bad.pgn",
                    "set faulty games aside"},
                   {"pgn-filter --sample 1000 --seed 7 dump.pgn.zst", "draw a random sample"},
                   {"pgn-filter --split-by eco --into 'eco/{}.pgn.zst' club.pgn",
                    "write a file for each opening"}},
      .exit_codes = "0 if the work was done, even if no game was chosen; 2 if it could not be done."};
}

struct Request {
  filter::Options options;
  std::optional<std::uint64_t> seed;
  bool count = false;
  Rejects rejects;
  std::optional<std::uint64_t> games_in_each;
  std::optional<filter::PathPattern> into;

  bool splits() const { return games_in_each || !options.keys.empty(); }
};

filter::Sample parse_sample(const std::string& text) {
  const bool is_share = text.ends_with('%');
  const char* const last = text.data() + text.size() - static_cast<int>(is_share);
  double percent = 0;
  std::uint64_t games = 0;
  const auto [end, error] =
      is_share ? std::from_chars(text.data(), last, percent) : std::from_chars(text.data(), last, games);
  const bool in_range = percent >= 0 && percent <= 100;
  if (error != std::errc{} || end != last || !in_range)
    throw std::invalid_argument(
        fmt::format("'{}' is neither a number of games nor a share such as 2.5%", text));
  return {.games = is_share ? std::nullopt : std::optional{games}, .share = percent / 100};
}

void add_options(CommandLine& command, Request& request) {
  command.group("Choosing");
  command.option("sample", "N|P%",
                 "keep N games at random, or each with a chance of P in 100, in their order",
                 [&](const std::string& text) { request.options.sample = parse_sample(text); });
  command.number("seed", "N", "choose another sample (default: 0)", request.seed, 0, UINT64_MAX);
  command.number("limit,n", "N", "keep at most N games and, without --rejects, stop reading",
                 request.options.limit, 0, UINT64_MAX);
  command.flag("count,c", "write the number of kept games instead of the games", request.count);
  request.rejects.declare(command);
  command.group("Splitting");
  command.number("split", "N", "write files of N games each", request.games_in_each, 1, UINT64_MAX);
  command.option(
      "split-by", "FIELD,...",
      R"(write a file for each value of fields or expressions, such as year,month or tag("Section"))",
      [&](const std::string& list) {
        for (query::Key& key : query::parse_keys(list)) request.options.keys.push_back(std::move(key));
      });
  command.option("into", "PATH", "a directory for the files, or their path with {} for the name",
                 [&](const std::string& path) { request.into.emplace(path); });
}

void refuse_conflicts(const Request& request, const std::string& output) {
  if (request.seed && !request.options.sample) throw UsageError("--seed needs --sample");
  if (request.games_in_each && !request.options.keys.empty())
    throw UsageError("choose --split or --split-by, not both");
  if (request.splits() && !output.empty())
    throw UsageError(
        "a split has many outputs; instead of -o, give --into DIRECTORY or --into 'part-{}.pgn'");
  if (request.splits() && !request.into) throw UsageError("say where the files go, with --into DIRECTORY");
  if (request.into && !request.splits()) throw UsageError("--into needs --split or --split-by");
  const bool uses_output = !request.splits() || request.count;
  if (request.rejects.path() && uses_output && is_same_output(*request.rejects.path(), output))
    throw UsageError("--rejects needs a file of its own");
}

std::unique_ptr<filter::Split> open_split(const Request& request, const Session& session) {
  if (!request.into) return nullptr;
  const filter::SplitPlace place{
      *request.into, session.inputs(),
      request.rejects.path() == "-" ? "/dev/stdout" : request.rejects.path().value_or("")};
  return request.games_in_each ? filter::split_by_count(place, *request.games_in_each)
                               : filter::split_by_group(place);
}

std::string summary_of(const filter::Outcome& outcome, std::optional<std::uint64_t> files) {
  const std::string games = text::counted(outcome.games.value_or(outcome.kept), "game", "games");
  return fmt::format("kept {}{}{}\n", outcome.games ? text::grouped(outcome.kept) + " of " : "the first ",
                     games, files ? ", in " + text::counted(*files, "file", "files") : "");
}

ExitCode run(CommandLine& command) {
  Request request;
  archive::Reading reading;
  add_options(command, request);
  add_pgn_options(command, reading);
  Session session(command);
  session.parse();
  refuse_conflicts(request, session.output_path());
  if (request.options.limit || request.games_in_each ||
      (request.options.sample && request.options.sample->games))
    session.refuse_shard("--limit, --sample N and --split N count over the whole input");
  reading.settings = session.start();

  filter::Options& options = request.options;
  if (options.sample) options.sample->seed = request.seed.value_or(0);
  options.keeps_gameless_inputs = !reading.where && !options.sample && !options.limit && !request.splits();

  const std::unique_ptr<filter::Split> split = open_split(request, session);
  splice::Stream kept([&](std::string_view text) { session.write_data(text); });
  options.kept = split.get();
  if (!split && !request.count) options.kept = &kept;

  request.rejects.open(session);
  splice::Stream rejected([&](std::string_view text) { request.rejects.write(text); });
  if (request.rejects.path()) options.rejected = &rejected;

  const filter::Outcome outcome = filter::filter_games(reading, options);

  std::optional<std::uint64_t> files;
  if (split) files = split->finish(outcome.failed_sources == 0);
  if (outcome.failed_sources != 0 && files > 0U)
    session.complain("the files that may lack games end in .partial");
  if (!request.count) session.remark(summary_of(outcome, files));
  request.rejects.commit(session);
  if (request.count) session.write(fmt::format("{}\n", outcome.kept));
  return session.finish(done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
