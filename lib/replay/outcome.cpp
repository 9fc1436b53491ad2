#include "replay/outcome.h"

#include <fmt/core.h>

#include "chess/wording.h"
#include "pgn/spelling.h"
#include "pgn/tag_values.h"
#include "winnable/winnable.h"

namespace pgnkit::replay {
namespace {

using chess::Ending;
using pgn::GameResult;
using pgn::TagName;

GameResult tag_result(const pgn::Game& game) {
  return pgn::parse_result(game.raw_value(TagName::result)).value_or(GameResult::unknown);
}

GameResult marker_result(const pgn::Game& game) {
  return game.marker != nullptr ? game.marker->game_result : GameResult::unknown;
}

/// A finding about the result, at the marker if that gives one, and else at the tag.
Finding about_result(const pgn::Game& game, const Verdict& verdict, const Code& code, std::string_view reason,
                     std::string message, std::string remedy = {}) {
  const pgn::Tag* const tag = game.find(TagName::result);
  const bool at_tag = marker_result(game) == GameResult::unknown && tag_result(game) != GameResult::unknown;
  const Span span = at_tag                   ? value_span(*tag)
                    : game.marker != nullptr ? span_of(*game.marker)
                                             : Span{game.start, 1};
  return {&code,
          reason,
          span,
          std::move(message),
          std::move(remedy),
          static_cast<std::uint32_t>(verdict.moves.size()),
          false,
          verdict.final};
}

std::size_t first_dead_ply(const Verdict& verdict) {
  chess::Position position = verdict.start;
  std::size_t ply = 0;
  while (!chess::is_insufficient_material(position.board())) position.play(verdict.moves[ply++]);
  return ply;
}

// FIDE 5.1.2 and 6.9. A forfeit or an adjudication may award a win whatever the board shows.
bool lost_on_time_or_resigned(const pgn::Game& game) {
  const auto termination = pgn::parse_termination(game.raw_value(TagName::termination));
  return !termination || termination == pgn::Termination::normal ||
         termination == pgn::Termination::time_forfeit;
}

void check_winner_could_mate(const pgn::Game& game, const Verdict& verdict, GameResult result, bool audit,
                             FindingsLog& log) {
  const chess::Color winner = result == GameResult::white_wins ? chess::white : chess::black;
  const bool by_material = chess::lacks_mating_material(verdict.final.board(), winner);
  if (!by_material && !(audit && winnable::proves_unwinnable(verdict.final, winner))) return;
  if (!lost_on_time_or_resigned(game)) return;
  log.add(about_result(game, verdict, codes::unwinnable, by_material ? "material" : "position",
                       fmt::format("{} is given the win, but {}", player_name(winner),
                                   by_material ? "has too little material to mate"
                                               : "cannot mate by any series of legal moves"),
                       "under the FIDE Laws this is a draw"));
}

}  // namespace

GameResult recorded_result(const pgn::Game& game) {
  const GameResult tagged = tag_result(game);
  return tagged != GameResult::unknown ? tagged : marker_result(game);
}

const pgn::Token& main_line_token(const pgn::Game& game, std::size_t ply) {
  const pgn::Token* token = game.next_move(game.tokens.data());
  while (--ply > 0) token = game.next_move(token + 1);
  return *token;
}

void check_play_after_end(const pgn::Game& game, const Verdict& verdict, FindingsLog& log) {
  if (!verdict.draws.any() && verdict.ending == Ending::none) return;
  std::size_t end = verdict.moves.size();
  std::string_view reason;
  std::string_view cause;
  const auto consider = [&](std::optional<std::size_t> ply, std::string_view its_reason,
                            std::string_view its_cause) {
    if (!ply || *ply >= end) return;
    end = *ply;
    reason = its_reason;
    cause = its_cause;
  };
  consider(verdict.draws.fivefold_ply(), "fivefold", "the same position had stood five times");
  consider(verdict.draws.seventyfive_ply, "seventyfive",
           "75 moves had passed without a capture or a pawn move");
  if (verdict.ending != Ending::none && chess::is_insufficient_material(verdict.final.board())) {
    consider(first_dead_ply(verdict), "dead-position", "neither side had the material to mate");
  }
  if (reason.empty()) return;

  log.add({&codes::play_after_end,
           reason,
           span_of(main_line_token(game, end + 1)),
           fmt::format("the game was already drawn: {}", cause),
           {},
           static_cast<std::uint32_t>(end + 1),
           true,
           verdict.position_after(end)});
}

void check_dead_position(const pgn::Game& game, const Verdict& verdict, FindingsLog& log) {
  if (verdict.ending != Ending::none || !winnable::proves_dead(verdict.final)) return;
  const auto plies = static_cast<std::uint32_t>(verdict.moves.size());
  const Span span = plies > 0 ? span_of(main_line_token(game, plies)) : Span{game.start, 1};
  log.add({&codes::dead_position,
           {},
           span,
           "the game ends in a dead position: neither side can mate any more",
           {},
           plies,
           false,
           verdict.final});
}

void check_result_tag(const pgn::Game& game, const Verdict& verdict, FindingsLog& log) {
  const GameResult tagged = tag_result(game);
  const GameResult marked = marker_result(game);
  if (tagged == marked || tagged == GameResult::unknown || marked == GameResult::unknown) return;
  log.add(about_result(
      game, verdict, codes::result_mismatch, "tag",
      fmt::format("the game ends with {}, but its Result tag says {}", name(marked), name(tagged))));
}

void check_result_on_board(const pgn::Game& game, const Verdict& verdict, bool audit, FindingsLog& log) {
  const GameResult marked = marker_result(game);
  const GameResult result = marked != GameResult::unknown ? marked : tag_result(game);
  if (result == GameResult::unknown) return;
  if (verdict.ending == Ending::none) {
    if (result != GameResult::draw) check_winner_could_mate(game, verdict, result, audit, log);
    return;
  }

  const chess::Color to_move = verdict.final.turn();
  const GameResult by_mate = to_move == chess::black ? GameResult::white_wins : GameResult::black_wins;
  const GameResult due = verdict.ending == Ending::checkmate ? by_mate : GameResult::draw;
  if (result == due) return;
  const std::string fact = verdict.ending == Ending::insufficient_material
                               ? "neither side has the material to mate"
                               : fmt::format("{} is {}d", player_name(to_move), name(verdict.ending));
  log.add(about_result(game, verdict, codes::result_mismatch, name(verdict.ending),
                       fmt::format("the result is {}, but {}", name(result), fact),
                       fmt::format("write {}", name(due))));
}

}  // namespace pgnkit::replay
