// The quick analysis: follow the play while it is forced or cramped, and give up at the first line
// that survives. Giving up is always sound, so the cheap tests here need only be good guesses.
#include "chess/cpu.h"
#include "chess/ending.h"
#include "chess/movegen.h"
#include "winnable/blockade.h"
#include "winnable/reach.h"
#include "winnable/winnable.h"

namespace pgnkit::winnable {

using namespace chess;

namespace {

constexpr int most_plies = 12;
constexpr int most_positions = 1000;

// Three moves or so, seen without generating any: too many for all to end the game soon.
bool has_room(const Board& board, Color color) {
  constexpr int enough = 3;
  const Bitboard empty = ~board.occupied();
  const Square king_square = board.pieces(color, king).first();
  // Men off the king's lines cannot be pinned.
  const Bitboard lines = origins(color, queen, king_square).only_if(board.snipers(king_square, ~color).any());
  const Bitboard free = board.pieces(color) - lines;
  int moves = ((free & board.pieces(pawn)).forward(color) & empty).count();
  if (moves >= enough) return true;
  for (const Square from : free - board.pieces(pawn) - king_square) {
    moves += (attacks(color, board.role_on(from), from, ~empty) & empty).count();
    if (moves >= enough) return true;
  }
  for (const Square to : king_attacks(king_square) & empty) {
    if (board.attackers(to, ~color).empty() && ++moves >= enough) return true;
  }
  return false;
}

Bitboard ahead_of(Bitboard squares, Color color) {
  for (int rank = 0; rank < 5; ++rank) squares |= squares.forward(color);
  return squares;
}

// Every pawn faces an enemy pawn, and any queen, rook or knight is boxed in by its own men.
bool looks_locked(const Board& board) {
  if ((board.pieces(white, pawn).forward(white) & board.pieces(black, pawn)).empty()) return false;
  for (const Color color : {white, black}) {
    for (const Role role : {rook, queen, knight}) {
      if ((attack_steps(color, role, board.pieces(color, role)) - board.pieces(color)).any()) return false;
    }
    if ((board.pieces(color, pawn) - ahead_of(board.pieces(~color, pawn), ~color)).any()) return false;
  }
  return true;
}

struct Visit {
  const Position& position;
  const Visit* before;
  int ply;
  bool narrowed;
};

enum class Outlook : std::uint8_t { unwinnable, open, cramped };

PGNKIT_HOT Outlook glance(const Position& position, Color side, bool narrowed) {
  const Board& board = position.board();
  if (position.in_check()) {
    // Before material, since a set-up may hold a mate that no game could reach.
    if (count_legal_moves(position) == 0)
      return position.turn() == side ? Outlook::unwinnable : Outlook::open;
    return lacks_mating_material(board, side) ? Outlook::unwinnable : Outlook::cramped;
  }
  if (lacks_mating_material(board, side)) return Outlook::unwinnable;
  if (narrowed && looks_locked(board) && is_shut_out(position, side)) return Outlook::unwinnable;
  return has_room(board, white) && has_room(board, black) ? Outlook::open : Outlook::cramped;
}

bool dies_out(const Visit& visit, Color side, int& positions_left) {
  const Position& position = visit.position;
  const Outlook outlook = glance(position, side, visit.narrowed);
  if (outlook != Outlook::cramped) return outlook == Outlook::unwinnable;
  // The shortest mating line repeats no position, so a line that does may be dropped.
  for (const Visit* earlier = visit.before; earlier != nullptr; earlier = earlier->before) {
    if (earlier->position.repeats(position)) return true;
  }
  // Without a move, this is stalemate.
  for (const Move move : legal_moves(position)) {
    if (visit.ply == most_plies || --positions_left < 0) return false;
    const Position next = position.after(move);
    if (!dies_out({next, &visit, visit.ply + 1, narrows_reach(position, move) || position.in_check()}, side,
                  positions_left))
      return false;
  }
  return true;
}

}  // namespace

bool proves_unwinnable(const Position& position, Color side) {
  int positions_left = most_positions;
  return dies_out({position, nullptr, 0, true}, side, positions_left);
}

}  // namespace pgnkit::winnable
