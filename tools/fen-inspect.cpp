#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "common/help.h"
#include "common/position_options.h"
#include "common/session.h"
#include "inspect/inspection_report.h"
#include "inspect/perft.h"
#include "inspect/request.h"
#include "io/names.h"
#include "positions/line_report.h"
#include "positions/reader.h"
#include "report/svg.h"
#include "text/ascii.h"

namespace pgnkit::tools {
namespace {

Manual manual() {
  return {
      .name = "fen-inspect",
      .summary = "explain one chess position",
      .operands = "[FEN|start|-]",
      .description =
          "Shows the board, status, checks, pins, material, legal moves and whether each side can still "
          "mate. "
          "The FEN may be quoted or not, or piped in. Without one, --moves, --perft and --svg take the start "
          "position.",
      .examples = {{"fen-inspect 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1", "explain a position"},
                   {"fen-inspect start --moves 'e4 e5 Nf3' --format json", "play on, and answer in JSON"},
                   {"fen-inspect start --moves 'f3 e5 g4 Qh4' -o mate.svg", "draw the board"},
                   {"fen-inspect start --perft 6 --divide", "count the lines under each move"}},
      .exit_codes =
          "0 if done, 1 if the position cannot be played from or a move is bad, 2 if the work could "
          "not be done."};
}

enum class Format : std::uint8_t { text, json, svg };

struct Request {
  std::string moves;
  chess::Variant variant = chess::Variant::standard;
  std::uint32_t budget = winnable::default_budget;
  std::optional<Format> format;
  bool flip = false;
  std::optional<int> perft_depth;
  bool divide = false;
};

std::string on_one_line(std::string words) {
  std::ranges::replace_if(words, text::is_line_end, ' ');
  return words;
}

void add_options(CommandLine& command, Request& request) {
  command.group("Position");
  command.option("moves", "MOVES",
                 "first play these moves, in SAN or UCI, and report any draw that can be claimed",
                 [&request](const std::string& moves) {
                   request.moves += (request.moves.empty() ? "" : " ") + on_one_line(moves);
                 });
  add_variant_option(command, request.variant);
  command.group("Report");
  command.choice<Format>("format", "FORMAT", "the report's form (default: by the extension of -o, or text)",
                         request.format,
                         {{"text", Format::text}, {"json", Format::json}, {"svg", Format::svg}});
  command.action("svg", "draw the board; the same as --format svg",
                 [&request] { request.format = Format::svg; });
  command.flag("flip", "in SVG, put Black at the bottom", request.flip);
  add_budget_option(command, request.budget);
  command.number("perft", "DEPTH", "only count the ways to play so many plies", request.perft_depth, 0,
                 inspect::deepest_perft);
  command.flag("divide", "with --perft, also count under each first move", request.divide);
}

Format settle_format(const Request& request, const std::string& output_path) {
  const std::string extension = io::format_extension(output_path);
  const Format format = request.format.value_or(extension == ".svg"    ? Format::svg
                                                : extension == ".json" ? Format::json
                                                                       : Format::text);
  if (request.divide && !request.perft_depth) throw UsageError("--divide needs --perft DEPTH");
  if (request.perft_depth && format == Format::svg) throw UsageError("--perft gives text or JSON, not SVG");
  if (request.flip && format != Format::svg) throw UsageError("--flip needs --svg");
  return format;
}

std::string join_operands(const std::vector<std::string>& operands) {
  const std::string fen = fmt::format("{}", fmt::join(operands, " "));
  if (std::error_code unknown; fen != "start" && std::filesystem::is_regular_file(fen, unknown))
    throw UsageError("that is a file; give the FEN itself or pipe it in, or use fen-check for many");
  return on_one_line(fen);
}

/// Empty if it holds no position.
std::string read_standard_input(batch::Settings settings) {
  settings.inputs = {"-"};
  settings.on_progress = nullptr;
  settings.on_failure = [](std::string_view /*source*/, std::string_view cause) {
    throw std::runtime_error(std::string(cause));
  };
  const std::vector<std::string> lines = inspect::first_positions(settings, 2);
  if (lines.size() > 1) throw UsageError("the input holds several positions; pick one, or use fen-check");
  return lines.empty() ? "" : lines.front();
}

/// Even -q shows why nothing could be done.
void report_findings(Session& session, const std::vector<replay::Finding>& findings, std::string_view text,
                     std::string_view source) {
  for (const replay::Finding& finding : findings) {
    if (session.quiet() && finding.severity == replay::Severity::warning) continue;
    text::Buffer out;
    positions::write_diagnostic(out, finding, text, {source}, {session.stderr_palette(), finding.about_move});
    session.to_stderr(out.view());
  }
}

void answer(text::Buffer& out, const inspect::Game& game, const Request& request, Format format,
            unsigned threads, const report::Palette& palette) {
  if (request.perft_depth) {
    inspect::Perft perft = inspect::divide(game.end(), game.variant, *request.perft_depth, threads);
    if (!request.divide) perft.branches.clear();
    format == Format::json ? write_json(out, perft) : write_text(out, perft);
  } else if (format == Format::svg) {
    const auto last_move = game.moves.empty() ? std::nullopt : std::optional{game.moves.back()};
    out << report::to_svg(game.end(), {request.flip ? chess::black : chess::white, last_move});
  } else {
    const inspect::Inspection inspection = inspect::inspect(game, request.budget);
    format == Format::json ? write_json(out, inspection) : write_text(out, inspection, palette);
  }
}

ExitCode run(CommandLine& command) {
  Request request;
  add_options(command, request);
  Session session(command, positions::extensions());
  // On a terminal the session would insist on an operand, which the start position makes needless.
  const bool piped = isatty(STDIN_FILENO) == 0;
  if (piped) session.parse();
  const std::vector<std::string> operands = piped ? session.inputs() : command.parse();
  const Format format = settle_format(request, session.output_path());
  const batch::Settings settings = session.start();

  std::string fen = join_operands(operands);
  if (fen == "-") fen = read_standard_input(settings);
  if (fen.empty() && (operands.empty() || operands.front() == "-")) {
    if (request.moves.empty() && !request.perft_depth && format != Format::svg) {
      if (!piped) session.to_stderr(help_text(command) + "\n");
      throw UsageError("give a FEN, or pipe one in");
    }
    fen = "start";
  }

  const inspect::GameReading reading = inspect::read_game(fen, request.moves, request.variant);
  report_findings(session, reading.fen_findings, fen, "FEN");
  report_findings(session, reading.move_findings, request.moves, "--moves");
  if (!reading.game) return found_errors;

  text::Buffer out;
  answer(out, *reading.game, request, format, settings.threads, session.palette());
  session.write(out.view());
  return session.finish(done);
}

}  // namespace
}  // namespace pgnkit::tools

int main(int argc, char** argv) {
  using namespace pgnkit::tools;
  return run_tool(manual(), run, argc, argv);
}
