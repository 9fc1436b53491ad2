#include "inspect/inspection.h"

#include <algorithm>
#include <utility>

#include "chess/draws.h"
#include "chess/movegen.h"
#include "chess/san.h"
#include "chess/uci.h"

namespace pgnkit::inspect {
namespace {

using chess::Position;

std::vector<LegalMove> list_moves(const Position& position, chess::Variant variant) {
  std::vector<LegalMove> moves;
  for (const chess::Move move : chess::legal_moves(position))
    moves.push_back({move, to_string(chess::to_san(position, move)), chess::to_uci(move, variant)});
  std::ranges::sort(moves, {}, &LegalMove::san);
  return moves;
}

std::vector<Pin> find_pins(const chess::Board& board) {
  std::vector<Pin> pins;
  for (const chess::Color color : {chess::white, chess::black}) {
    const chess::Square king = board.pieces(color, chess::king).first();
    for (const chess::Square sniper : board.snipers(king, ~color)) {
      const chess::Bitboard shields = chess::between(king, sniper) & board.occupied();
      if (!shields.several() && (shields & board.pieces(color)).any())
        pins.push_back({shields.first(), sniper});
    }
  }
  return pins;
}

/// The positions since the last capture or pawn move, which are all that can recur.
std::vector<Position> recent_positions(const Game& game) {
  std::vector<Position> recent{game.start};
  for (const chess::Move move : game.moves) {
    const Position next = recent.back().after(move);
    if (move.is_zeroing()) recent.clear();
    recent.push_back(next);
  }
  return recent;
}

int count_occurrences(const std::vector<Position>& history, const Position& position) {
  return static_cast<int>(
      std::ranges::count_if(history, [&](const Position& past) { return past.repeats(position); }));
}

std::optional<ForcedDraw> find_forced_draw(const Game& game) {
  if (game.start.halfmove_clock() >= 150 && !chess::is_checkmate(game.start))
    return ForcedDraw{ForcedDraw::Rule::seventyfive, 0};
  const chess::Draws draws = chess::find_draws(game.start, game.moves);
  if (draws.fivefold && *draws.fivefold_ply() <= draws.seventyfive_ply.value_or(UINT32_MAX))
    return ForcedDraw{ForcedDraw::Rule::fivefold, *draws.fivefold_ply()};
  if (draws.seventyfive_ply) return ForcedDraw{ForcedDraw::Rule::seventyfive, *draws.seventyfive_ply};
  return std::nullopt;
}

std::vector<Claim> find_claims(const Inspection& of, const std::vector<Position>& history) {
  std::vector<Claim> claims;
  const auto consider = [&](Claim::Rule rule, bool holds_now, auto would_hold) {
    Claim claim{rule, {}};
    for (const LegalMove& legal : of.legal_moves) {
      if (!holds_now && would_hold(of.position.after(legal.move))) claim.by_playing.push_back(legal.san);
    }
    if (holds_now || !claim.by_playing.empty()) claims.push_back(std::move(claim));
  };
  consider(Claim::Rule::threefold, of.occurrences >= 3,
           [&](const Position& next) { return count_occurrences(history, next) >= 2; });
  consider(Claim::Rule::fifty, of.position.halfmove_clock() >= 100,
           [](const Position& next) { return next.halfmove_clock() >= 100 && !chess::is_checkmate(next); });
  return claims;
}

}  // namespace

Position Game::end() const {
  Position position = start;
  for (const chess::Move move : moves) position.play(move);
  return position;
}

std::string_view Inspection::status() const {
  // The first end of a game stands, whatever was played after it.
  if (forced_draw && (forced_draw->ply < game.moves.size() || ending == chess::Ending::none))
    return forced_draw->rule == ForcedDraw::Rule::fivefold ? "fivefold" : "seventyfive";
  if (ending != chess::Ending::none) return name(ending);
  if (positions::is_dead(prospects)) return "dead-position";
  return position.in_check() ? "check" : "in-play";
}

Inspection inspect(Game game, std::uint32_t budget) {
  const std::vector<Position> history = recent_positions(game);
  const Position& position = history.back();
  winnable::Analyzer analyzer(budget);
  Inspection found{
      .game = {},
      .position = position,
      .legal_moves = list_moves(position, game.variant),
      .pins = find_pins(position.board()),
      .ending = chess::ending_of(position),
      .occurrences = count_occurrences(history, position),
      .forced_draw = find_forced_draw(game),
      .claims = {},
      .prospects = {analyzer.can_mate(position, chess::white), analyzer.can_mate(position, chess::black)}};
  found.game = std::move(game);
  if (found.ending == chess::Ending::none && !found.forced_draw && !positions::is_dead(found.prospects))
    found.claims = find_claims(found, history);
  return found;
}

int material_points(const chess::Board& board, chess::Color color) {
  constexpr std::array<int, 7> points{0, 1, 3, 3, 5, 9, 0};
  int sum = 0;
  for (const chess::Role role : chess::all_roles) sum += points[role] * board.pieces(color, role).count();
  return sum;
}

}  // namespace pgnkit::inspect
