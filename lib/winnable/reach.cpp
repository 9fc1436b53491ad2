#include "winnable/reach.h"

namespace pgnkit::winnable {

using namespace chess;

namespace {

Bitboard up_or_down(Bitboard squares) { return squares.forward(white) | squares.forward(black); }
Bitboard sideways(Bitboard squares) { return squares.west() | squares.east(); }

template <typename Step>
Bitboard flood(Bitboard squares, Bitboard open, Step step) {
  for (Bitboard fresh = squares; fresh.any(); squares |= fresh) fresh = (step(fresh) & open) - squares;
  return squares;
}

Bitboard march(Color color, Bitboard pawns, Bitboard open) {
  return flood(pawns, open, [color](Bitboard from) { return from.forward(color); });
}

Bitboard promoted_steps(Bitboard squares) {
  return attack_steps(white, queen, squares) | attack_steps(white, knight, squares);
}

// What these men attack with no room for anything to come between.
Bitboard contact_attacks(const Board& board, Color color, Bitboard men) {
  Bitboard attacked;
  for (const Role role : all_roles) attacked |= attack_steps(color, role, men & board.pieces(color, role));
  return attacked;
}

}  // namespace

Bitboard attack_steps(Color color, Role role, Bitboard squares) {
  switch (role) {
    case pawn: return pawn_attacks(color, squares);
    case knight: {
      const Bitboard one_file = sideways(squares);
      const Bitboard two_files = squares.west().west() | squares.east().east();
      return one_file.forward(white).forward(white) | one_file.forward(black).forward(black) |
             up_or_down(two_files);
    }
    case bishop: return up_or_down(sideways(squares));
    case rook: return up_or_down(squares) | sideways(squares);
    case queen:
    case king: return up_or_down(squares | sideways(squares)) | sideways(squares);
    case no_role: break;
  }
  return {};
}

Reach::Reach(const Position& position)
    : board_(position.board()), walls_(board_.occupied()), file_bound_(board_.pieces(pawn)) {
  for (const Square home : board_.occupied()) {
    men_[count_++] = {board_.color_on(home), board_.role_on(home), home, home, {}, {}, {}};
  }
  for (const Color color : {white, black}) {
    king_squares_[color] = board_.pieces(color, king);
    others_move_[color] = (position.castling_rooks() & board_.pieces(color)).any();
  }
  // En passant takes a pawn as if it stood on the square passed over. Later double steps need no
  // rule, since that square is among the pawn's own.
  const Bitboard passed = position.en_passant_target();
  const Bitboard exposed = passed.forward(~position.turn());
  targets_[~position.turn()] = passed;
  walls_ -= exposed;
  file_bound_ -= exposed;

  for (bool changed = true; changed;) {
    changed = false;
    for (Man& man : std::span{men_.data(), count_}) {
      const Bitboard before = man.anywhere();
      if (position.castling_rooks().any()) allow_castling(position, man);
      spread(man);
      changed |= record(man);
      changed |= man.anywhere() != before;
    }
  }
}

// In Chess960 a king and rook that have no other move may still change places.
void Reach::allow_castling(const Position& position, Man& man) const {
  const Square king_home = board_.pieces(man.color, king).first();
  for (const Square rook_home : position.castling_rooks() & board_.pieces(man.color)) {
    const Move castling = Move::castle(king_home, rook_home);
    if ((position.castling_obstacles(castling) & walls_).any()) continue;
    if (man.home == king_home) man.squares |= castling.king_target();
    if (man.home == rook_home) man.squares |= castling.rook_target();
  }
}

// A slide is a series of steps over squares without a wall. A wall that is attacked stops being one
// (see `record`), which opens its square in the next round.
void Reach::spread(Man& man) const {
  if (man.role == pawn) return spread_pawn(man);
  const auto step = [&](Bitboard from) { return attack_steps(man.color, man.role, from); };
  // What a wall attacks at close quarters it attacks for ever, so no king goes or captures there.
  const Bitboard barred = man.role == king ? contact_attacks(board_, ~man.color, walls_) : Bitboard{};
  man.squares = flood(man.squares, ~(walls_ | barred), step);
  man.attacked = step(man.squares);
}

void Reach::spread_pawn(Man& man) const {
  man.squares |= march(man.color, man.home, lane(man));
  const Bitboard captures = pawn_attacks(man.color, man.squares) & targets_[~man.color];
  man.strayed = march(man.color, man.strayed | captures, ~walls_);
  man.squares |= man.strayed;
  // Each promoted piece moves as a queen or a knight can.
  man.promoted = flood(man.promoted | (man.squares & back_ranks), ~walls_, promoted_steps);
  man.attacked = pawn_attacks(man.color, man.squares) | promoted_steps(man.promoted);
}

// Where a pawn may step before its first capture. It cannot pass a pawn that stays on its file: it
// stops short of where an enemy one stands now, and of the last square that a friendly one reaches.
Bitboard Reach::lane(const Man& man) const {
  Bitboard open = ~(walls_ | (file_bound_ & board_.pieces(~man.color)));
  const Bitboard ahead = march(man.color, man.home, open) - man.home;
  for (const Square leader : ahead& file_bound_) {
    const Bitboard its_squares = advance_[leader] | leader;
    open -= man.color == white ? its_squares.last() : its_squares.first();
  }
  return open;
}

Bitboard Reach::discoveries(Color color, Square target) const {
  Bitboard shields;
  for (const Man& man : men()) {
    if (man.color != color) continue;
    const bool slides = man.role >= bishop && man.role <= queen;
    const Bitboard stations = slides ? man.squares : man.promoted;
    for (const Square from : stations& attacks(color, slides ? man.role : queen, target, walls_)) {
      shields |= between(from, target);
    }
  }
  return attack_steps(color, king, (shields & king_squares_[color]) - king_attacks(target));
}

Bitboard Reach::king_captures(const Man& man) const {
  Bitboard captures = man.attacked - contact_attacks(board_, ~man.color, walls_);
  if (!man.squares.several() || !only_king_moves(~man.color)) return captures;
  for (const Square victim : captures& walls_ & board_.pieces(~man.color)) {
    if (capture_stalemates(man.color, victim)) captures -= victim;
  }
  return captures;
}

// A capture that always stalemates leads to no mate, so the wall may be taken to stand. The capturing
// king is no wall and keeps the victim's square filled, so it frees none of the other side's men. That
// leaves their king, which wherever it stands must have no step left and not be in check.
bool Reach::capture_stalemates(Color color, Square victim) const {
  const Bitboard covered = king_attacks(victim) | victim;
  const Bitboard closed = covered | (walls_ & board_.pieces(~color)) | contact_attacks(board_, color, walls_);
  for (const Square square : king_squares_[~color] - covered) {
    if ((king_attacks(square) - closed).any() || discoveries(color, square).contains(victim)) return false;
  }
  return true;
}

// Weakens the claims by what this man might do or suffer, and tells whether any changed.
bool Reach::record(const Man& man) {
  const auto claims = [&] {
    return std::array{walls_, file_bound_, targets_[man.color], threats_[man.color]};
  };
  const auto before = claims();
  if (man.role == king) {
    threats_[man.color] |= king_captures(man);
    king_squares_[man.color] = man.squares;
  } else {
    others_move_[man.color] |= man.anywhere().several();
    threats_[man.color] |= man.attacked;
    targets_[man.color] |= man.anywhere();
  }
  const bool may_be_taken = man.role != king && (man.anywhere() & threats_[~man.color]).any();
  if (may_be_taken || man.anywhere().several()) walls_ -= man.home;
  if (may_be_taken || (man.strayed | man.promoted).any()) file_bound_ -= man.home;
  advance_[man.home] = man.squares;
  return claims() != before;
}

}  // namespace pgnkit::winnable
