#include "replay/routine.h"

#include "chess/cpu.h"
#include "chess/resolve.h"

namespace pgnkit::replay {
namespace {

using chess::Mark;
using chess::Move;
using chess::Position;
using pgn::Token;

/// Passes over right move numbers and annotations, and plays the next move if it is a routine one.
/// Kings are looked at after the move, which takes far fewer registers than looking ahead.
template <chess::Color us, bool spell>
Step play_routine_move(const Token*& token, const Token* end, Position& position, Move*& out,
                       PlySlots plies) {
  if (position.turn() != us) __builtin_unreachable();
  for (;; ++token) {
    if (token == end) return Step::refused;
    if (token->routine) break;
    const bool harmless = token->kind == Token::number
                              ? token->value == position.move_number()
                              : token->kind != Token::move && token->kind <= Token::filler;
    if (!harmless) return Step::refused;
  }
  Move move;
  if (!chess::find_routine_move(position, token->san, move)) [[unlikely]]
    return Step::refused;
  *out = move;
  if constexpr (spell) {
    plies[token].move = move;
    plies[token].san = token->san;
    // Without an origin, the text fitted one piece only, so it needs none.
    if ((move.role != chess::pawn) & (token->san.origin != chess::OriginHint{})) [[unlikely]] {
      plies[token].san.origin = chess::standard_origin(position, *out);
    }
  }
  position.play(move);
  chess::forget_loads();
  if (position.board().king_is_attacked(us)) [[unlikely]]
    return Step::misplayed;
  if (spell || token->san.mark != Mark::none) {
    chess::forget_loads();
    const bool check = position.board().king_is_attacked(~us);
    if (!check && token->san.mark != Mark::none) return Step::misplayed;
    if constexpr (spell) {
      plies[token].san.mark = check ? Mark::check : Mark::none;
      plies[token].played = true;
    }
  }
  ++out;
  ++token;
  return Step::played;
}

/// Each side has its own copy of the step, in which the turn is a constant.
template <bool spell>
Step play_routine_moves(const Token*& next, const Token* end, Position& position, Move*& moves,
                        PlySlots plies) {
  const Token* token = next;
  Move* out = moves;
  Step step = Step::played;
  if (position.turn() == chess::black)
    step = play_routine_move<chess::black, spell>(token, end, position, out, plies);
  while (step == Step::played) {
    step = play_routine_move<chess::white, spell>(token, end, position, out, plies);
    if (step == Step::played) step = play_routine_move<chess::black, spell>(token, end, position, out, plies);
  }
  next = token;
  moves = out;
  return step;
}

PGNKIT_HOT Step play(const Token*& next, const Token* end, Position& position, Move*& moves) {
  return play_routine_moves<false>(next, end, position, moves, {});
}

PGNKIT_HOT Step play_and_spell(const Token*& next, const Token* end, Position& position, Move*& moves,
                               PlySlots plies) {
  return play_routine_moves<true>(next, end, position, moves, plies);
}

}  // namespace

Step play_routine_tokens(const Token*& next, const Token* end, Position& position, Move*& moves,
                         PlySlots plies) {
  return plies ? play_and_spell(next, end, position, moves, plies) : play(next, end, position, moves);
}

}  // namespace pgnkit::replay
