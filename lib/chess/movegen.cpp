#include "chess/movegen.h"

#include "chess/cpu.h"

namespace pgnkit::chess {
namespace {

// The generator hands whole sets of targets to a sink, so that counting needs no list.

struct Counter {
  std::size_t count = 0;

  void piece_moves(Square /*from*/, Role /*role*/, Bitboard targets) { count += targets.count(); }
  void pawn_moves(int /*stride*/, Bitboard targets) {
    count += targets.count() + 3 * (targets & back_ranks).count();
  }
  void special_move(Move /*move*/) { ++count; }
};

struct Lister {
  const Board& board;
  MoveList& moves;

  void piece_moves(Square from, Role role, Bitboard targets) {
    for (const Square to : targets)
      moves.push_back({from, to, role, board.role_on(to), no_role, Move::normal});
  }
  void pawn_moves(int stride, Bitboard targets) {
    for (const Square to : targets - back_ranks) piece_moves(static_cast<Square>(to - stride), pawn, to);
    for (const Square to : targets& back_ranks) {
      for (const Role promotion : {queen, rook, bishop, knight}) {
        moves.push_back(
            {static_cast<Square>(to - stride), to, pawn, board.role_on(to), promotion, Move::promoting});
      }
    }
  }
  void special_move(Move move) { moves.push_back(move); }
};

// The side to move is a template argument, which makes the pawns' shifts and ranks constants.

template <Color us, typename Sink>
void generate_pawn_moves(const Board& board, Bitboard pawns, Bitboard allowed, Sink& sink) {
  const int stride = us == white ? 8 : -8;
  const Bitboard empty = ~board.occupied();
  const Bitboard ahead = pawns.forward(us);
  const Bitboard may_go_on = ahead & empty & Bitboard::rank(relative_rank(us, 2));
  sink.pawn_moves(stride, ahead & empty & allowed);
  sink.pawn_moves(2 * stride, may_go_on.forward(us) & empty & allowed);
  sink.pawn_moves(stride - 1, ahead.west() & board.pieces(~us) & allowed);
  sink.pawn_moves(stride + 1, ahead.east() & board.pieces(~us) & allowed);
}

template <Color us, typename Sink>
void generate_king_moves(const Position& position, Sink& sink) {
  const Board& board = position.board();
  const Square from = board.pieces(us, king).first();
  Bitboard safe = king_attacks(from) - board.pieces(us);
  for (const Square to : safe)
    safe -= Bitboard{to}.only_if(board.is_attacked(to, ~us, board.pieces(~us), board.occupied() - from));
  sink.piece_moves(from, king, safe);

  for (const Square rook_square : position.castling_rooks() & board.pieces(us)) {
    if ((between(from, rook_square) & board.occupied()).any()) continue;
    const Move castling = Move::castle(from, rook_square);
    if (position.castling_bar(castling) == CastlingBar::none) sink.special_move(castling);
  }
}

struct Threats {
  Bitboard checkers;
  Bitboard pinned;
};

/// `Position::checkers` and `Position::pinned` in one pass over the sliders.
template <Color us>
Threats threats_to(const Board& board, Square king_square) {
  Bitboard checkers = (pawn_attacks(us, king_square) & board.pieces(~us, pawn)) |
                      (knight_attacks(king_square) & board.pieces(~us, knight));
  Bitboard lone_shields;
  for (const Square sniper : board.snipers(king_square, ~us)) {
    const Bitboard shields = between(king_square, sniper) & board.occupied();
    checkers |= Bitboard{sniper}.only_if(shields.empty());
    lone_shields |= shields.only_if(!shields.several());
  }
  return {checkers, lone_shields & board.pieces(us)};
}

template <Color us, typename Sink>
void generate_for(const Position& position, Sink& sink) {
  generate_king_moves<us>(position, sink);
  const Board& board = position.board();
  const Square king_square = board.pieces(us, king).first();
  const Threats threats = threats_to<us>(board, king_square);
  if (threats.checkers.several()) return;

  const Bitboard occupied = board.occupied();
  const Bitboard allowed = threats.checkers.any()
                               ? between(king_square, threats.checkers.first()) | threats.checkers
                               : ~board.pieces(us);
  const Bitboard free = board.pieces(us) - threats.pinned;

  generate_pawn_moves<us>(board, board.pieces(pawn) & free, allowed, sink);
  const auto generate_piece_moves = [&](Role role) {
    for (const Square from : board.pieces(role) & free) {
      sink.piece_moves(from, role, attacks(us, role, from, occupied) & allowed);
    }
  };
  generate_piece_moves(knight);
  generate_piece_moves(bishop);
  generate_piece_moves(rook);
  generate_piece_moves(queen);

  for (const Square from : threats.pinned) {
    const Bitboard along_pin = allowed & line_through(king_square, from);
    const Role role = board.role_on(from);
    if (role == pawn) {
      generate_pawn_moves<us>(board, from, along_pin, sink);
    } else {
      sink.piece_moves(from, role, attacks(us, role, from, occupied) & along_pin);
    }
  }

  // En passant empties two squares at once, which pins do not foresee, so each capture is tried out.
  for (const Square from : pawn_attacks(~us, position.passed_square()) & board.pieces(us, pawn)) {
    const Move capture = Move::capture_en_passant(from, position.passed_square().first());
    if (!position.exposes_king(capture)) sink.special_move(capture);
  }
}

template <typename Sink>
void generate(const Position& position, Sink& sink) {
  if (position.turn() == white) {
    generate_for<white>(position, sink);
  } else {
    generate_for<black>(position, sink);
  }
}

PGNKIT_HOT void list_into(const Position& position, MoveList& moves) {
  Lister lister{position.board(), moves};
  generate(position, lister);
}

PGNKIT_HOT std::size_t count(const Position& position) {
  Counter counter;
  generate(position, counter);
  return counter.count;
}

PGNKIT_HOT std::size_t count_replies(const Position& position, const MoveList& moves) {
  Counter counter;
  for (const Move& move : moves) {
    Position next = position;
    next.play(move);
    generate(next, counter);
  }
  return counter.count;
}

}  // namespace

MoveList legal_moves(const Position& position) {
  MoveList moves;
  list_into(position, moves);
  return moves;
}

std::size_t count_legal_moves(const Position& position) { return count(position); }

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  if (depth == 1) return count(position);
  if (depth == 2) return count_replies(position, legal_moves(position));
  std::uint64_t nodes = 0;
  for (const Move move : legal_moves(position)) nodes += perft(position.after(move), depth - 1);
  return nodes;
}

}  // namespace pgnkit::chess
