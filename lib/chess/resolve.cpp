#include "chess/resolve.h"

#include <cstdlib>

#include "chess/cpu.h"

namespace pgnkit::chess {
namespace {

template <typename Visit>
void for_each_fitting(const Position& position, San san, Visit visit) {
  san = in_context(position, san);
  if (san.form == San::null) {
    if (!position.in_check()) visit(Move::pass());
  } else if (san.form == San::castling) {
    const std::optional<Move> castling = position.castling_move(san.wing());
    if (castling && position.castling_bar(*castling) == CastlingBar::none) visit(*castling);
  } else {
    for (const Square from : possible_movers(position, san)) {
      const std::optional<Move> move = pseudo_legal_move(position, from, san);
      if (move && !position.exposes_king(*move)) visit(*move);
    }
  }
}

PGNKIT_HOT std::optional<Move> only_fitting(const Position& position, San san) {
  Move found{};
  if (is_routine(san) && find_routine_move(position, san, found)) {
    return position.exposes_king(found) ? std::nullopt : std::optional{found};
  }
  int count = 0;
  for_each_fitting(position, san, [&](Move move) {
    found = move;
    ++count;
  });
  return count == 1 ? std::optional{found} : std::nullopt;
}

}  // namespace

std::optional<Move> pseudo_legal_move(const Position& position, Square from, San san) {
  if (!way_is_clear(position, from, san.to)) return std::nullopt;
  const bool promotes = san.role == pawn && back_ranks.contains(san.to);
  if (promotes ? san.promotion < knight || san.promotion > queen : san.promotion != no_role)
    return std::nullopt;

  const Move move{from,          san.to,
                  san.role,      position.board().role_on(san.to),
                  san.promotion, promotes ? Move::promoting : Move::normal};
  if (san.role != pawn || (file_of(from) != file_of(san.to)) == move.is_capture()) return move;
  if (position.passed_square().contains(san.to)) return Move::capture_en_passant(from, san.to);
  return std::nullopt;
}

San in_context(const Position& position, San san) {
  if (san.form != San::plain || !san.origin.has_file() || !san.origin.has_rank()) return san;
  const Square from = san.origin.squares().first();
  if (!position.us().contains(from)) return san;
  if (san.role == no_role) san.role = position.board().role_on(from);

  const Bitboard home = Bitboard::back_rank(position.turn());
  if (san.role != king || from != position.our_king() || !home.contains(from) || !home.contains(san.to) ||
      san.promotion != no_role)
    return san;
  const bool onto_rook = (position.castling_rooks() & position.us()).contains(san.to);
  const bool leaps = std::abs(from - san.to) > 1 && (file_of(san.to) == 2 || file_of(san.to) == 6);
  if (!onto_rook && !leaps) return san;
  const bool kingside = onto_rook ? san.to > from : file_of(san.to) == 6;
  return San{kingside ? g1 : c1, king, {}, no_role, false, san.mark, San::castling};
}

std::vector<Move> moves_fitting(const Position& position, San san) {
  std::vector<Move> moves;
  for_each_fitting(position, san, [&](Move move) { moves.push_back(move); });
  return moves;
}

std::optional<Move> resolve(const Position& position, San san) { return only_fitting(position, san); }

}  // namespace pgnkit::chess
