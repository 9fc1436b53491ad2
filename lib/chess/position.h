// A position that can be played from: one king a side, no pawn on a back rank, and the side that has
// just moved not in check. Get one from `Position::start()`, `read_fen` or `admit`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "chess/board.h"
#include "chess/move.h"

namespace pgnkit::chess {

enum class CastlingBar : std::uint8_t { none, blocked, out_of_check, through_check, into_check };

class Position {
 public:
  static const Position& start();
  /// The Chess960 start with this number, from 0 to 959. The usual one is 518.
  static Position chess960_start(int number);

  /// The caller vouches for everything that this class promises.
  static Position unchecked(const Board& board, Color turn, Bitboard castling_rooks,
                            Bitboard passed_square = {}, std::uint32_t halfmove_clock = 0,
                            std::uint32_t move_number = 1);

  const Board& board() const { return board_; }
  Color turn() const { return turn_; }
  Bitboard us() const { return board_.pieces(turn_); }
  Bitboard them() const { return board_.pieces(~turn_); }
  Bitboard ours(Role role) const { return board_.pieces(turn_, role); }
  Bitboard theirs(Role role) const { return board_.pieces(~turn_, role); }
  Square our_king() const { return ours(king).first(); }

  /// The rooks, of both sides, with which castling is still allowed.
  Bitboard castling_rooks() const {
    const auto rights = [this](Color color) {
      return Bitboard::back_rank(color).only_if((unmoved_ & board_.pieces(color, king)).any());
    };
    return unmoved_ & board_.pieces(rook) & (rights(white) | rights(black));
  }
  /// The kings and the castling rooks. Taking out each square that a move touches keeps track of the rights.
  Bitboard unmoved() const { return castling_rooks() | board_.pieces(king); }
  /// The square that a pawn has just passed over, if any, whether or not it can be taken there.
  Bitboard passed_square() const {
    const bool double_step = ((last_from_ ^ last_to_) == 16) & (board_.role_on(last_to_) == pawn);
    return Bitboard{static_cast<Square>((last_from_ + last_to_) / 2)}.only_if(double_step);
  }
  /// The passed square, only when capturing there is legal. FIDE 9.2.3 compares positions by this.
  Bitboard en_passant_target() const;

  std::uint32_t halfmove_clock() const { return halfmove_clock_; }
  std::uint32_t move_number() const { return plies_since_move_one_ / 2 + 1; }
  /// 0 before White's first move, 1 before Black's, and so on.
  std::uint32_t plies_since_move_one() const { return plies_since_move_one_; }

  Bitboard checkers() const { return board_.attackers(our_king(), ~turn_); }
  bool in_check() const { return board_.king_is_attacked(turn_); }
  /// Our pieces that alone shield our king from a slider.
  Bitboard pinned() const;

  /// For a move that obeys its piece's gait, other than castling.
  bool exposes_king(Move move) const {
    const Aftermath then = aftermath(move);
    return board_.is_attacked(then.king, ~turn_, then.them, then.occupied);
  }
  Bitboard king_attackers_after(Move move) const {
    const Aftermath then = aftermath(move);
    return board_.attackers(then.king, ~turn_, then.them, then.occupied);
  }

  /// Castling on that wing, if the side to move still has the right.
  std::optional<Move> castling_move(Wing wing) const;
  /// The other pieces on the squares that king and rook cross or land on.
  Bitboard castling_obstacles(Move castling) const;
  /// What forbids that castling for the moment (FIDE 3.8.2.2).
  CastlingBar castling_bar(Move castling) const;

  /// Plays a legal move, or a pass when not in check.
  void play(Move move) {
    if (move.kind == Move::normal) [[likely]] {
      board_.remove(move.to, ~turn_, move.captured);
      board_.move(move.from, move.to, turn_, move.role);
      unmoved_ -= Bitboard{move.from} | move.to;
    } else {
      move_pieces_specially(move);
    }
    last_from_ = move.from;
    last_to_ = move.to;
    halfmove_clock_ = (halfmove_clock_ + 1) & (static_cast<std::uint32_t>(move.is_zeroing()) - 1);
    ++plies_since_move_one_;
    turn_ = ~turn_;
  }

  Position after(Move move) const {
    Position next = *this;
    next.play(move);
    return next;
  }

  /// After legal moves, for a caller who has followed them and knows the board and what is `unmoved`.
  Position after(std::span<const Move> moves, const Board& board, Bitboard unmoved) const;

  /// The same position in the sense of FIDE 9.2.3, whatever the counters say.
  bool repeats(const Position& other) const;

 private:
  struct Aftermath {
    Square king;
    Bitboard them;
    Bitboard occupied;
  };

  Position() = default;

  Aftermath aftermath(Move move) const {
    const Bitboard survivors = them() - (move.kind == Move::en_passant ? move.en_passant_victim() : move.to);
    return {move.role == king ? move.to : our_king(), survivors, survivors | (us() ^ move.from ^ move.to)};
  }
  void move_pieces_specially(Move move);

  // Castling rights and en passant are kept in the forms that cost `play` least.
  Board board_;
  Bitboard unmoved_;  // the kings and castling rooks of the set-up, until they move or are taken
  Square last_from_ = a1;
  Square last_to_ = a1;
  std::uint32_t halfmove_clock_ = 0;
  std::uint32_t plies_since_move_one_ = 0;
  Color turn_ = white;
};

}  // namespace pgnkit::chess
