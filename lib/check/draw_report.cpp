#include "check/draw_report.h"

#include <span>
#include <string>
#include <vector>

#include "chess/wording.h"
#include "replay/outcome.h"
#include "report/game_report.h"
#include "text/decimal.h"
#include "text/encoding.h"

namespace pgnkit::check {
namespace {

/// "after 34. Qe2", or "at the start".
std::string moment(const replay::Verdict& verdict, std::uint32_t ply) {
  if (ply == 0) return "at the start";
  const chess::Position before = verdict.position_after(ply - 1);
  return fmt::format("after {} {}", chess::move_label(before.plies_since_move_one()),
                     to_string(chess::to_san(before, verdict.moves[ply - 1])));
}

std::string repetition(const replay::Verdict& verdict, std::span<const std::uint32_t> plies) {
  std::vector<std::string> earlier;
  for (const std::uint32_t ply : plies.first(plies.size() - 1)) earlier.push_back(moment(verdict, ply));
  return fmt::format("the position {} also stood {}", moment(verdict, plies.back()), chess::listed(earlier));
}

std::string quiet_moves(const replay::Verdict& verdict, std::uint32_t ply, int moves) {
  return fmt::format("{}, {} moves have passed without a capture or a pawn move", moment(verdict, ply),
                     moves);
}

}  // namespace

void write_draws(text::Buffer& out, record::Record& record, const report::Palette& palette) {
  const replay::Verdict& verdict = record.verdict();
  const auto write = [&](std::string_view kind, std::uint32_t ply, const std::string& words) {
    const pgn::Token& move = replay::main_line_token(record.game(), ply);
    report::write_location(out, record.source(), record.place_of(move.offset), palette);
    out << palette.cyan << "draw[" << kind << "]: " << palette.plain << words << "\n  "
        << text::printable(report::describe_game(record)) << ", ";
    if (const std::size_t more = verdict.moves.size() - ply; more != 0) {
      out << "played on for " << text::counted(more, "ply", "plies") << " and ";
    }
    out << "ended " << name(replay::recorded_result(record.game())) << "\n\n";
  };
  const chess::Draws& draws = verdict.draws;
  if (draws.threefold) write("threefold", draws.threefold->back(), repetition(verdict, *draws.threefold));
  if (draws.fivefold) write("fivefold", draws.fivefold->back(), repetition(verdict, *draws.fivefold));
  if (draws.fifty_ply) write("fifty", *draws.fifty_ply, quiet_moves(verdict, *draws.fifty_ply, 50));
  if (draws.seventyfive_ply)
    write("seventyfive", *draws.seventyfive_ply, quiet_moves(verdict, *draws.seventyfive_ply, 75));
}

}  // namespace pgnkit::check
