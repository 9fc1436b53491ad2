#include "chess/setup.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "chess/cpu.h"
#include "chess/wording.h"

namespace pgnkit::chess {
namespace {

using Field = Flaw::Field;
using Kind = Flaw::Kind;

/// How many of a side's pieces must once have been pawns.
int promoted_pieces(const Board& board, Color color) {
  const auto beyond = [](Bitboard pieces, int usual) { return std::max(0, pieces.count() - usual); };
  const Bitboard bishops = board.pieces(color, bishop);
  return beyond(board.pieces(color, queen), 1) + beyond(board.pieces(color, rook), 2) +
         beyond(board.pieces(color, knight), 2) + beyond(bishops & light_squares, 1) +
         beyond(bishops & dark_squares, 1);
}

class Inspector {
 public:
  Inspector(const Setup& setup, std::vector<Flaw>& flaws)
      : setup_(setup), board_(setup.board), flaws_(flaws) {}

  bool playable() {
    const std::size_t flaws_before = flaws_.size();
    for (const Color color : {white, black}) {
      const Bitboard kings = board_.pieces(color, king);
      if (kings.empty())
        add(Kind::unplayable, "missing-king", fmt::format("there is no {} king", name(color)));
      if (kings.several()) {
        add(Kind::unplayable, "extra-king", fmt::format("{} has {} kings", player_name(color), kings.count()),
            kings.last());
      }
    }
    if (const Bitboard pawns = board_.pieces(pawn) & back_ranks; pawns.any()) {
      add(Kind::unplayable, "pawn-on-back-rank",
          fmt::format("a pawn cannot stand on {}", name(pawns.first())), pawns.first());
    }
    if (flaws_.size() == flaws_before) check_waiting_king();
    return flaws_.size() == flaws_before;
  }

  void check_material(Color color) {
    const int pawns = board_.pieces(color, pawn).count();
    const int promoted = promoted_pieces(board_, color);
    if (pawns + promoted <= 8) return;
    add(Kind::impossible, "impossible-material",
        promoted == 0 ? fmt::format("{} has {} pawns", player_name(color), pawns)
                      : fmt::format("{}'s pawns ({}) and promoted pieces ({}) are more than eight",
                                    player_name(color), pawns, promoted));
  }

  Bitboard castling_rooks(Color color, Variant variant) {
    const Setup::Rights& rights = setup_.castling[color];
    if (!rights.kingside && !rights.queenside && rights.rooks.empty()) return {};
    const auto refuse = [&](std::string_view cause) {
      add(Kind::impossible, "castling-rights", fmt::format("{} cannot castle: {}", player_name(color), cause),
          Field::castling);
      return Bitboard{};
    };
    const int home = relative_rank(color, 0);
    const Square king_square = board_.pieces(color, king).first();
    if (rank_of(king_square) != home || (variant == Variant::standard && file_of(king_square) != 4)) {
      return refuse(fmt::format("the king is on {}", name(king_square)));
    }

    const Bitboard corners = Bitboard::file(0) | Bitboard::file(7);
    const Bitboard rooks = board_.pieces(color, rook) & Bitboard::rank(home) &
                           (variant == Variant::standard ? corners : Bitboard::all());
    const Bitboard queenside{Bitboard{king_square}.bits() - 1};
    Bitboard granted = rights.rooks & rooks;
    for (const Square square : rights.rooks - rooks) refuse("there is no castling rook on " + name(square));
    // X-FEN: "K" and "Q" mean the outermost rook.
    if (rights.kingside) {
      granted |= (rooks - queenside).any() ? rooks.last() : refuse("the kingside rook is not at home");
    }
    if (rights.queenside) {
      granted |= (rooks & queenside).any() ? rooks.first() : refuse("the queenside rook is not at home");
    }
    for (const Bitboard wing : {queenside, ~queenside}) {
      if (!(granted & wing).several()) continue;
      refuse("two rooks on one side of the king have the right");
      granted -= wing;
    }
    return granted;
  }

  Bitboard passed_square() {
    if (!setup_.en_passant) return {};
    const Square passed = *setup_.en_passant;
    const Color mover = ~setup_.turn;
    const Bitboard origin = Bitboard{passed}.forward(~mover);
    const Bitboard arrival = Bitboard{passed}.forward(mover);
    const bool fits = rank_of(passed) == relative_rank(mover, 2) &&
                      (arrival & board_.pieces(mover, pawn)).any() &&
                      ((origin | passed) & board_.occupied()).empty();
    if (!fits) {
      add(Kind::impossible, "en-passant",
          fmt::format("no {} pawn can just have passed over {}", name(mover), name(passed)),
          Field::en_passant);
      return {};
    }
    if (setup_.halfmove_clock != 0) {
      add(Kind::nonstandard, "en-passant-clock", "after a double step the half-move clock is 0",
          Field::halfmove_clock);
    }
    return passed;
  }

  void check_checkers(Bitboard passed_square) {
    const Color us = setup_.turn;
    const Square king_square = board_.pieces(us, king).first();
    if (!board_.is_attacked(king_square, ~us)) return;
    const Bitboard checkers = board_.attackers(king_square, ~us);
    bool possible = true;
    if (passed_square.any()) {
      // The last move is known, so the check comes from that pawn or through the square that it left.
      const Bitboard origin = passed_square.forward(us);
      const Bitboard arrival = passed_square.forward(~us);
      possible = !checkers.several() &&
                 (checkers == arrival || (between(king_square, checkers.first()) & origin).any());
    } else if (checkers.several()) {
      // One of two checks is uncovered, so it is a slider's, and it comes along another line.
      possible = checkers.count() == 2 && (checkers - board_.pieces(pawn) - board_.pieces(knight)).any() &&
                 !line_through(checkers.first(), checkers.last()).contains(king_square);
    }
    if (possible) return;
    add(Kind::impossible, "impossible-check",
        fmt::format("{} can have given check from {}", passed_square.any() ? "no double step" : "no move",
                    describe(board_, checkers)),
        checkers.first());
  }

 private:
  void check_waiting_king() {
    const Square king_square = board_.pieces(~setup_.turn, king).first();
    if (!board_.is_attacked(king_square, setup_.turn)) return;
    const Bitboard attackers = board_.attackers(king_square, setup_.turn);
    add(Kind::unplayable, "opposite-check",
        fmt::format("{} is to move, but the {} king is in check from {}", player_name(setup_.turn),
                    name(~setup_.turn), describe(board_, attackers)),
        king_square);
  }

  [[gnu::cold, gnu::noinline]] void add(Kind kind, std::string_view reason, std::string message,
                                        std::optional<Square> square = {}) {
    flaws_.push_back({kind, reason, std::move(message), Field::placement, square});
  }
  [[gnu::cold, gnu::noinline]] void add(Kind kind, std::string_view reason, std::string message,
                                        Field field) {
    flaws_.push_back({kind, reason, std::move(message), field, std::nullopt});
  }

  const Setup& setup_;
  const Board& board_;
  std::vector<Flaw>& flaws_;
};

/// Becomes a position right inside an optional. Copying one just made would wait for all its small stores.
struct Admitted {
  const Setup& setup;
  Bitboard castling_rooks;
  Bitboard passed_square;

  operator Position() const {  // NOLINT(google-explicit-constructor)
    return Position::unchecked(setup.board, setup.turn, castling_rooks, passed_square, setup.halfmove_clock,
                               setup.move_number);
  }
};

PGNKIT_HOT std::optional<Position> inspect(const Setup& setup, Variant variant, std::vector<Flaw>& flaws) {
  Inspector inspector(setup, flaws);
  if (!inspector.playable()) return std::nullopt;
  Bitboard castling_rooks;
  for (const Color color : {white, black}) {
    inspector.check_material(color);
    castling_rooks |= inspector.castling_rooks(color, variant);
  }
  const Bitboard passed_square = inspector.passed_square();
  inspector.check_checkers(passed_square);
  return std::optional<Position>{std::in_place, Admitted{setup, castling_rooks, passed_square}};
}

}  // namespace

Variant apparent_variant(const Setup& setup) {
  const Board& board = setup.board;
  const Board& usual = Position::start().board();
  const Bitboard named_rooks = setup.castling[white].rooks | setup.castling[black].rooks;
  if (named_rooks.any()) return Variant::chess960;
  if (board.pieces(pawn) != usual.pieces(pawn) || board.occupied() != usual.occupied() || board == usual) {
    return Variant::standard;
  }
  for (const Square square : Bitboard::rank(0)) {
    if (board.role_on(square) != board.role_on(square_at(file_of(square), 7))) return Variant::standard;
  }
  return Variant::chess960;
}

std::optional<Position> admit(const Setup& setup, Variant variant, std::vector<Flaw>& flaws) {
  return inspect(setup, variant, flaws);
}

}  // namespace pgnkit::chess
