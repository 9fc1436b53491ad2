#include "pgn/spelling.h"
#include "pgn/tag_values.h"
#include "repair/repairs.h"

namespace pgnkit::repair {
namespace {

using pgn::GameResult;
using pgn::TagName;
using pgn::Token;

/// An arbiter may award a game whatever the board shows.
bool was_awarded(const pgn::Game& game) {
  const auto termination = pgn::parse_termination(game.raw_value(TagName::termination));
  return termination == pgn::Termination::rules_infraction || termination == pgn::Termination::adjudication;
}

void add_marker(Draft& draft, GameResult result) {
  const pgn::Game& game = draft.game();
  const Token* last = nullptr;
  for (const Token& token : game.tokens) {
    if (token.offset < game.start || token.kind == Token::doubtful_comment) continue;
    if (token.kind == Token::stray_text) break;
    last = &token;
  }
  const std::string marker(name(result));
  if (!game.tags.empty() && (last == nullptr || last->offset < game.tags.back().end)) {
    draft.insert(Kind::result, game.tags.back().end, draft.line_end() + draft.line_end() + marker);
  } else if (last != nullptr) {
    const char first = game.text(*last).front();
    draft.insert(Kind::result, last->end(), (first == ';' || first == '%' ? draft.line_end() : " ") + marker);
  }
}

}  // namespace

std::optional<GameResult> settled_result(const pgn::Game& game, const replay::Verdict& verdict,
                                         bool trust_board) {
  const std::string_view value = game.raw_value(TagName::result);
  const std::optional<GameResult> parsed = pgn::parse_result(value);
  // A forfeit, or words, say something that no standard result would.
  if (!parsed && (pgn::is_forfeit(value) || !pgn::is_placeholder(value))) return std::nullopt;
  if (verdict.ending == chess::Ending::checkmate && trust_board && !was_awarded(game))
    return verdict.final.turn() == chess::black ? GameResult::white_wins : GameResult::black_wins;

  const GameResult tagged = parsed.value_or(GameResult::unknown);
  const GameResult marked = game.marker != nullptr ? game.marker->game_result : GameResult::unknown;
  if (tagged == GameResult::unknown) return marked;
  return marked == GameResult::unknown || marked == tagged ? std::optional{tagged} : std::nullopt;
}

void repair_marker(Draft& draft, GameResult result, Numbering numbering, std::size_t plies) {
  const pgn::Game& game = draft.game();
  if (game.marker != nullptr) {
    if (game.text(*game.marker) == name(result)) return;
    draft.replace(game.marker->game_result == result ? Kind::spelling : Kind::result, game.marker->offset,
                  game.marker->end(),
                  (draft.follows_gap(game.marker->offset) ? "" : " ") + std::string(name(result)));
    return;
  }
  // A result would make a game that was cut off look whole.
  const bool cut_off = numbering.breaks_off || pgn::parse_count(game.raw_value(TagName::ply_count)) > plies;
  if (!cut_off) add_marker(draft, result);
}

}  // namespace pgnkit::repair
