#include "chess/position.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace pgnkit::chess {

const Position& Position::start() {
  static const Position usual = chess960_start(518);
  return usual;
}

// Scharnagl's numbering: each remainder places a piece among the files still free.
Position Position::chess960_start(int number) {
  assert(number >= 0 && number < 960);
  constexpr std::array<std::pair<int, int>, 10> knight_places{
      {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}};
  Board board;
  const auto place = [&](Role role, int skipped, Bitboard among = Bitboard::all()) {
    Bitboard free = (Bitboard::rank(0) & among) - board.occupied();
    for (; skipped > 0; --skipped) ++free;
    const int file = file_of(free.first());
    for (const Color color : {white, black}) {
      board.put(square_at(file, relative_rank(color, 0)), color, role);
      board.put(square_at(file, relative_rank(color, 1)), color, pawn);
    }
  };
  place(bishop, number % 4, light_squares);
  place(bishop, number / 4 % 4, dark_squares);
  place(queen, number / 16 % 6);
  place(knight, knight_places[number / 96].second);
  place(knight, knight_places[number / 96].first);
  for (const Role role : {rook, king, rook}) place(role, 0);
  return unchecked(board, white, board.pieces(rook));
}

Position Position::unchecked(const Board& board, Color turn, Bitboard castling_rooks, Bitboard passed_square,
                             std::uint32_t halfmove_clock, std::uint32_t move_number) {
  Position position;
  position.board_ = board;
  position.turn_ = turn;
  position.unmoved_ = castling_rooks | board.pieces(king);
  if (passed_square.any()) {
    position.last_from_ = passed_square.forward(turn).first();
    position.last_to_ = passed_square.forward(~turn).first();
  }
  position.halfmove_clock_ = halfmove_clock;
  position.plies_since_move_one_ = 2 * (move_number - 1) + turn;
  return position;
}

Position Position::after(std::span<const Move> moves, const Board& board, Bitboard unmoved) const {
  Position next = *this;
  if (moves.empty()) return next;
  const auto plies = static_cast<std::uint32_t>(moves.size());
  const auto quiet = std::find_if(moves.rbegin(), moves.rend(), [](Move move) { return move.is_zeroing(); }) -
                     moves.rbegin();
  next.board_ = board;
  next.unmoved_ = unmoved;
  next.last_from_ = moves.back().from;
  next.last_to_ = moves.back().to;
  next.halfmove_clock_ = (quiet == plies ? halfmove_clock_ : 0) + static_cast<std::uint32_t>(quiet);
  next.plies_since_move_one_ += plies;
  next.turn_ = plies % 2 == 0 ? turn_ : ~turn_;
  return next;
}

Bitboard Position::en_passant_target() const {
  for (const Square from : pawn_attacks(~turn_, passed_square()) & ours(pawn)) {
    if (!exposes_king(Move::capture_en_passant(from, passed_square().first()))) {
      return passed_square();
    }
  }
  return {};
}

Bitboard Position::pinned() const {
  Bitboard lone_shields;
  for (const Square sniper : board_.snipers(our_king(), ~turn_)) {
    const Bitboard shields = between(our_king(), sniper) & board_.occupied();
    lone_shields |= shields.only_if(!shields.several());
  }
  return lone_shields & us();
}

std::optional<Move> Position::castling_move(Wing wing) const {
  const Bitboard queenside{ours(king).bits() - 1};
  const Bitboard rooks = castling_rooks() & us() & (wing == Wing::queenside ? queenside : ~queenside);
  return rooks.any() ? std::optional{Move::castle(our_king(), rooks.first())} : std::nullopt;
}

Bitboard Position::castling_obstacles(Move castling) const {
  const Bitboard king_path = between(castling.from, castling.king_target()) | castling.king_target();
  const Bitboard rook_path = between(castling.to, castling.rook_target()) | castling.rook_target();
  return (king_path | rook_path) & (board_.occupied() - castling.from - castling.to);
}

CastlingBar Position::castling_bar(Move castling) const {
  if (castling_obstacles(castling).any()) return CastlingBar::blocked;
  if (in_check()) return CastlingBar::out_of_check;
  for (const Square crossed : between(castling.from, castling.king_target())) {
    if (board_.is_attacked(crossed, ~turn_)) return CastlingBar::through_check;
  }
  // In Chess960 the rook may have been the king's shield, so look with the rook already moved.
  const Bitboard blockers = (board_.occupied() - castling.from - castling.to) | castling.rook_target();
  if (board_.is_attacked(castling.king_target(), ~turn_, them(), blockers | castling.king_target()))
    return CastlingBar::into_check;
  return CastlingBar::none;
}

void Position::move_pieces_specially(Move move) {
  if (move.kind == Move::null) return;
  unmoved_ -= Bitboard{move.from} | move.to;
  board_.remove(move.from, turn_, move.role);
  if (move.kind == Move::castling) {
    board_.remove(move.to, turn_, rook);
    board_.put(move.king_target(), turn_, king);
    board_.put(move.rook_target(), turn_, rook);
  } else if (move.kind == Move::en_passant) {
    board_.remove(move.en_passant_victim(), ~turn_, pawn);
    board_.put(move.to, turn_, pawn);
  } else {
    board_.remove(move.to, ~turn_, move.captured);
    board_.put(move.to, turn_, move.promotion);
  }
}

bool Position::repeats(const Position& other) const {
  return board_ == other.board_ && turn_ == other.turn_ && castling_rooks() == other.castling_rooks() &&
         en_passant_target() == other.en_passant_target();
}

}  // namespace pgnkit::chess
