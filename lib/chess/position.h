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
  std::optional<Move> castling_move(Wing wing) const {
    const Bitboard queenside{ours(king).bits() - 1};
    const Bitboard rooks = castling_rooks() & us() & (wing == Wing::queenside ? queenside : ~queenside);
    return rooks.any() ? std::optional{Move::castle(our_king(), rooks.first())} : std::nullopt;
  }
  /// The other pieces on the squares that king and rook cross or land on.
  Bitboard castling_obstacles(Move castling) const {
    const Bitboard king_path = between(castling.from, castling.king_target()) | castling.king_target();
    const Bitboard rook_path = between(castling.to, castling.rook_target()) | castling.rook_target();
    return (king_path | rook_path) & (board_.occupied() - castling.from - castling.to);
  }
  /// What forbids that castling for the moment (FIDE 3.8.2.2).
  CastlingBar castling_bar(Move castling) const;

  /// Plays a legal move, or a pass when not in check.
  void play(Move move) {
    play_uncounted(move);
    count(move, 1, static_cast<std::uint32_t>(!move.is_zeroing()));
  }

  /// The first half of `play`. The clocks and the passed square are stale until `count` gets the moves.
  void play_uncounted(Move move) {
    if (move.kind == Move::normal) [[likely]] {
      board_.remove(move.to, ~turn_, move.captured);
      board_.move(move.from, move.to, turn_, move.role);
      unmoved_ -= Bitboard{move.from} | move.to;
    } else {
      move_pieces_specially(move);
    }
    turn_ = ~turn_;
  }
  void count(std::span<const Move> moves) {
    if (moves.empty()) return;
    std::uint32_t quiet = 0;
    while (quiet < moves.size() && !moves[moves.size() - 1 - quiet].is_zeroing()) ++quiet;
    count(moves.back(), static_cast<std::uint32_t>(moves.size()), quiet);
  }

  Position after(Move move) const {
    Position next = *this;
    next.play(move);
    return next;
  }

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

  void move_pieces_specially(Move move) {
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

  /// Of so many `plies`, the last `quiet` ones were no captures or pawn moves.
  void count(Move last, std::uint32_t plies, std::uint32_t quiet) {
    last_from_ = last.from;
    last_to_ = last.to;
    halfmove_clock_ = (halfmove_clock_ & -static_cast<std::uint32_t>(quiet == plies)) + quiet;
    plies_since_move_one_ += plies;
  }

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
