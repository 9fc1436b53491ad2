#include "chess/explain.h"

#include <ranges>
#include <vector>

#include <fmt/core.h>

#include "chess/movegen.h"
#include "chess/resolve.h"
#include "chess/wording.h"

namespace pgnkit::chess {
namespace {

template <typename... Args>
Explanation because(std::string_view reason, fmt::format_string<Args...> message, Args&&... args) {
  return {reason, fmt::format(message, std::forward<Args>(args)...), {}};
}

Explanation explain_ambiguity(const Position& position, const std::vector<Move>& moves) {
  Bitboard movers;
  std::vector<std::string> spellings;
  for (const Move move : moves) {
    movers |= move.from;
    spellings.push_back(to_string(to_san(position, move)));
  }
  return {ambiguous_reason,
          fmt::format("{} can {} reach {}", describe(position.board(), movers),
                      moves.size() == 2 ? "both" : "all", name(moves.front().to)),
          "write " + listed(spellings, "or")};
}

Explanation explain_castling(const Position& position, Wing wing) {
  const Board& board = position.board();
  const Color us = position.turn();
  const std::optional<Move> castling = position.castling_move(wing);
  if (!castling) {
    return because("castling-no-right", "{} has no right to castle {} any more", player_name(us),
                   wing == Wing::kingside ? "kingside" : "queenside");
  }
  const CastlingBar bar = position.castling_bar(*castling);
  if (bar == CastlingBar::blocked) {
    return because("castling-blocked", "castling is blocked by {}",
                   describe(board, position.castling_obstacles(*castling)));
  }
  if (bar == CastlingBar::out_of_check) {
    return because("castling-out-of-check", "the king cannot castle while in check from {}",
                   describe(board, position.checkers()));
  }
  for (const Square crossed : between(castling->from, castling->king_target())) {
    if (const Bitboard attackers = board.attackers(crossed, ~us); attackers.any()) {
      return because("castling-through-check", "the king would cross {}, which is attacked by {}",
                     name(crossed), describe(board, attackers));
    }
  }
  const Square target = castling->king_target();
  return because("castling-into-check", "the king would land on {}, in check from {}", name(target),
                 describe(board, position.after(*castling).board().attackers(target, ~us)));
}

Explanation explain_no_mover(const Position& position, San san) {
  const std::string_view color = name(position.turn());
  const OriginHint origin = san.origin;
  if (origin.has_file() && origin.has_rank()) {
    const Square from = origin.squares().first();
    if (!position.ours(san.role).contains(from)) {
      return because("no-such-piece", "there is no {} {} on {}", color, name(san.role), name(from));
    }
    return because("no-such-piece", "{} cannot reach {}", describe(position.board(), from), name(san.to));
  }
  if (position.ours(san.role).empty()) {
    return because("no-such-piece", "{} has no {}", player_name(position.turn()), name(san.role));
  }
  std::string where;
  if (origin.has_rank()) where = fmt::format(" on rank {}", rank_digit(origin.rank()));
  if (origin.has_file() && (san.role != pawn || origin.file() != file_of(san.to))) {
    where = fmt::format(" on the {}-file", file_letter(origin.file()));
  }
  return because("no-such-piece", "no {} {}{} can reach {}", color, name(san.role), where, name(san.to));
}

bool came_by_double_step(Square square, std::span<const Move> history) {
  for (const Move move : history | std::views::reverse) {
    if (move.kind != Move::null && move.to == square) return move.is_double_step();
  }
  return false;
}

/// For a pawn whose way is clear.
Explanation explain_pawn(const Position& position, Square from, San san, std::span<const Move> history) {
  const Board& board = position.board();
  const std::string mover = describe(board, from);
  const bool diagonal = file_of(from) != file_of(san.to);
  if (!diagonal && position.them().contains(san.to)) {
    return because("path-blocked", "{} is blocked by {}", mover, describe(board, san.to));
  }
  if (diagonal && !(position.them() | position.passed_square()).contains(san.to)) {
    const Square beside = Move::capture_en_passant(from, san.to).en_passant_victim();
    if (position.theirs(pawn).contains(beside) && came_by_double_step(beside, history)) {
      return because("en-passant-expired",
                     "the pawn on {} could be taken en passant only right after its double step",
                     name(beside));
    }
    return because("nothing-to-capture", "{} has nothing to capture on {}", mover, name(san.to));
  }
  if (san.promotion == no_role) {
    return because("promotion-missing", "the pawn must promote on {}, but no piece is named", name(san.to));
  }
  if (!back_ranks.contains(san.to))
    return because("promotion-invalid", "a pawn cannot promote on {}", name(san.to));
  return because("promotion-invalid", "a pawn cannot promote to a {}", name(san.promotion));
}

Explanation explain_exposed_king(const Position& position, Move move) {
  const Board& board = position.board();
  const Bitboard attackers = position.king_attackers_after(move);
  if (move.role == king) {
    return because("king-into-check", "on {} the king would be in check from {}", name(move.to),
                   describe(board, attackers));
  }
  if (const Bitboard remaining = attackers & position.checkers(); remaining.any()) {
    return because("king-left-in-check", "the king on {} is still in check from {}",
                   name(position.our_king()), describe(board, remaining));
  }
  if (!position.pinned().contains(move.from)) {
    return because("pinned", "capturing en passant would expose the king to {}", describe(board, attackers));
  }
  return because("pinned", "{} is pinned by {}", describe(board, move.from), describe(board, attackers));
}

}  // namespace

Explanation explain(const Position& position, San san, std::span<const Move> history) {
  const Board& board = position.board();
  if (count_legal_moves(position) == 0) {
    return because("game-over", "the game is over: {} is {}", player_name(position.turn()),
                   position.in_check() ? "checkmated" : "stalemated");
  }
  if (const auto moves = moves_fitting(position, san); moves.size() > 1)
    return explain_ambiguity(position, moves);

  san = in_context(position, san);
  if (san.form == San::castling) return explain_castling(position, san.wing());
  if (san.form == San::null) {
    return because("king-left-in-check", "a pass leaves the king in check from {}",
                   describe(board, position.checkers()));
  }
  const Bitboard movers = possible_movers(position, san);
  if (movers.empty()) return explain_no_mover(position, san);
  if (position.us().contains(san.to)) {
    return because("own-piece-on-target", "{}'s own {} stands on {}", player_name(position.turn()),
                   name(board.role_on(san.to)), name(san.to));
  }

  // Of several pieces that fit the text, blame the one that comes closest to a legal move.
  Bitboard unblocked;
  for (const Square from : movers) {
    if (const auto move = pseudo_legal_move(position, from, san))
      return explain_exposed_king(position, *move);
    if ((between(from, san.to) & board.occupied()).empty()) unblocked |= from;
  }
  if (unblocked.any()) {
    if (san.role == pawn) return explain_pawn(position, unblocked.first(), san, history);
    return because("promotion-invalid", "only a pawn can promote");
  }
  const Square from = movers.first();
  const Bitboard blockers = between(from, san.to) & board.occupied();
  return because("path-blocked", "{} is blocked by {}", describe(board, from),
                 describe(board, from < san.to ? blockers.first() : blockers.last()));
}

}  // namespace pgnkit::chess
