#include "replay/routine.h"

#include "chess/cpu.h"
#include "chess/resolve.h"
#include "text/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "replay/routine.cpp"
#include <hwy/foreach_target.h>  // compiles this file once more for each kind of CPU
// After foreach_target.h.
#include <hwy/highway.h>

#include "replay/lookout.h"

HWY_BEFORE_NAMESPACE();
namespace pgnkit::replay::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

using chess::Color;
using chess::Mark;
using chess::Move;
using chess::Position;
using chess::San;
using chess::Square;
using pgn::Token;

/// Where a run of moves has got to.
struct Cursor {
  const Token* token;
  Move* out;
  std::uint32_t number;
};

/// Notes a move that is about to be played.
template <bool spell>
void note(const Cursor& at, const Position& position, Move move, PlySlots plies) {
  *at.out = move;
  if constexpr (spell) {
    Ply& ply = plies[at.token];
    ply.move = move;
    ply.san = at.token->san;
    // Without an origin, the text fitted one piece only, so it needs none.
    if ((move.role != chess::pawn) & (at.token->san.origin != chess::OriginHint{})) [[unlikely]]
      ply.san.origin = chess::standard_origin(position, *at.out);
  }
}

/// Kings are looked at after the move, which takes far fewer registers than looking ahead.
template <bool spell>
Step look_at_kings(Color us, Cursor& at, const Position& position, const Lookout& lookout, PlySlots plies) {
  const auto is_in_check = [&](Color color) HWY_ATTR {
    return lookout.is_attacked(position.board().pieces(color, chess::king).first(), ~color);
  };
  if (is_in_check(us)) [[unlikely]]
    return Step::misplayed;
  const bool marked = at.token->san.mark != Mark::none;
  if (spell || marked) {
    const bool check = is_in_check(~us);
    if (marked > check) [[unlikely]]
      return Step::misplayed;
    if constexpr (spell) {
      plies[at.token].san.mark = check ? Mark::check : Mark::none;
      plies[at.token].played = true;
    }
  }
  ++at.out;
  ++at.token;
  at.number += us;
  return Step::played;
}

/// Passes over right move numbers and annotations, and plays the next move if it is a routine one.
template <Color us, bool spell>
Step play_move(Cursor& at, const Token* end, Position& position, Lookout& lookout, PlySlots plies) {
  if (position.turn() != us) __builtin_unreachable();
  for (;; ++at.token) {
    if (at.token == end) [[unlikely]]
      return Step::refused;
    if (at.token->routine) break;
    const bool harmless = at.token->kind == Token::number
                              ? at.token->value == at.number
                              : at.token->kind != Token::move && at.token->kind <= Token::filler;
    if (!harmless) [[unlikely]]
      return Step::refused;
  }
  Move move;
  if (!chess::find_routine_move(position, at.token->san, move)) [[unlikely]]
    return Step::refused;
  note<spell>(at, position, move, plies);
  lookout.lift(us, move.from);
  lookout.lift(~us, move.to);
  lookout.put(us, move.role, move.to);
  position.play_uncounted(move);
  chess::forget_loads();
  const Step step = look_at_kings<spell>(us, at, position, lookout, plies);
  chess::forget_loads();
  return step;
}

/// Each side has its own copy of the step, in which the turn is a constant.
template <bool spell>
[[gnu::flatten, gnu::noinline]] Step play_moves(Cursor& cursor, const Token* end, Position& position,
                                                PlySlots plies) {
  Cursor at = cursor;
  Lookout lookout(position.board());
  Step step = Step::played;
  if (position.turn() == chess::black)
    step = play_move<chess::black, spell>(at, end, position, lookout, plies);
  while (step == Step::played) {
    step = play_move<chess::white, spell>(at, end, position, lookout, plies);
    if (step == Step::played) step = play_move<chess::black, spell>(at, end, position, lookout, plies);
  }
  cursor = at;
  return step;
}

/// Apart from the loop above, whose registers it would crowd.
template <bool spell>
Step castle(Cursor& at, Position& position, PlySlots plies) {
  if (at.token->kind != Token::move) return Step::refused;
  const San san = at.token->san;
  if (san.form != San::castling || san.mark == Mark::mate || san.capture) return Step::refused;
  const std::optional<Move> move = position.castling_move(san.wing());
  if (!move || position.castling_obstacles(*move).any()) return Step::refused;
  const Color us = position.turn();
  const Lookout before(position.board());
  for (const Square square : chess::between(move->from, move->king_target()) | move->from) {
    if (before.is_attacked(square, ~us)) return Step::refused;
  }
  note<spell>(at, position, *move, plies);
  position.play_uncounted(*move);
  return look_at_kings<spell>(us, at, position, Lookout(position.board()), plies);
}

template <bool spell>
[[gnu::flatten]] Step play_run(const Token*& next, const Token* end, Position& position, Move*& moves,
                               PlySlots plies) {
  Cursor at{next, moves, position.move_number()};
  Step step = Step::played;
  while (step == Step::played) {
    step = play_moves<spell>(at, end, position, plies);
    if (step == Step::refused && at.token != end) step = castle<spell>(at, position, plies);
  }
  position.count({moves, at.out});
  next = at.token;
  moves = at.out;
  return step;
}

Step play_routine_tokens(const Token*& next, const Token* end, Position& position, Move*& moves,
                         PlySlots plies) {
  return plies ? play_run<true>(next, end, position, moves, plies)
               : play_run<false>(next, end, position, moves, plies);
}

}  // namespace pgnkit::replay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pgnkit::replay {

Step play_routine_tokens(const pgn::Token*& next, const pgn::Token* end, chess::Position& position,
                         chess::Move*& moves, PlySlots plies) {
  return PGNKIT_BEST_VERSION(play_routine_tokens)(next, end, position, moves, plies);
}

}  // namespace pgnkit::replay
#endif
