#include "replay/replayer.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "replay/findings_log.h"
#include "replay/outcome.h"
#include "replay/strict.h"
#include "replay/tags.h"

namespace pgnkit::replay {

const Verdict& Replayer::replay(const pgn::Game& game) {
  if (game.outlined) throw std::logic_error("a game was read without the moves that are now asked for");
  Verdict& verdict = verdict_;
  verdict.started = verdict.whole = false;
  verdict.moves = {};
  verdict.spellings = {};
  verdict.forget_plies();
  verdict.variation_depth = 0;
  verdict.ending = chess::Ending::none;
  verdict.draws = {};
  verdict.findings.clear();
  FindingsLog log(options_.policy, verdict.findings);

  if (game.oversized) {
    log.add({&codes::limit_exceeded,
             "game-size",
             {game.start, 1},
             fmt::format("the game is longer than {} MiB, so it was skipped", pgn::max_game_bytes >> 20)});
    verdict.valid = !log.has_error();
    return verdict;
  }

  const bool recalled = lookahead_.recall(game, options_.policy, verdict);
  const bool known_rules = recalled || read_variant(game, verdict, log);
  if (known_rules) {
    check_tag_values(game, log);
    verdict.started = recalled || read_start_position(game, verdict, log);
  }
  if (verdict.started) {
    const bool reached_end = recalled || walk_moves(game, spells(), memory_, verdict, log);
    verdict.ending = chess::ending_of(verdict.final);
    verdict.draws = chess::find_draws(verdict.start, verdict.moves);
    check_play_after_end(game, verdict, log);
    check_result_tag(game, verdict, log);
    if (reached_end) {
      check_ply_count(game, verdict, log);
      check_result_on_board(game, verdict, options_.audit, log);
      if (options_.audit) check_dead_position(game, verdict, log);
    }
    if (options_.strict) check_export_format(game, verdict, log);
  } else {
    report_text_faults(game, log);
  }

  verdict.valid = known_rules || log.has_error() ? std::optional{!log.has_error()} : std::nullopt;
  if (verdict.findings.size() > 1) {
    std::ranges::stable_sort(verdict.findings, {},
                             [](const Finding& finding) { return finding.span.offset; });
  }
  return verdict;
}

}  // namespace pgnkit::replay
