#include "chess/cpu.h"
#include "chess/movegen.h"
#include "chess/san.h"

namespace pgnkit::chess {
namespace {

// PGN standard, 8.2.3.4: the file if it singles the piece out, else the rank, else both. A pinned
// piece that cannot make the move is no rival.
OriginHint shortest_origin(const Position& position, Move move, Bitboard others) {
  Bitboard rivals;
  for (const Square from : others) {
    Move rival = move;
    rival.from = from;
    const bool clear = (between(from, move.to) & position.board().occupied()).empty();
    if (clear && !position.exposes_king(rival)) rivals |= from;
  }
  const int file = file_of(move.from);
  const int rank = rank_of(move.from);
  if (rivals.empty()) return {};
  if ((rivals & Bitboard::file(file)).empty()) return {file, {}};
  if ((rivals & Bitboard::rank(rank)).empty()) return {{}, rank};
  return {file, rank};
}

PGNKIT_HOT San spell_and_play(Position& position, Move move) {
  San san{move.to, move.role, {}, move.promotion, move.is_capture(), Mark::none, San::plain};
  const Bitboard others =
      (origins(position.turn(), move.role, move.to) & position.ours(move.role)) - move.from;
  san.origin = move.role == pawn ? OriginHint{file_of(move.from), {}} : OriginHint{};
  if (others.only_if(move.role != pawn).any()) san.origin = shortest_origin(position, move, others);
  if (move.kind == Move::castling) {
    san.form = San::castling;
    san.to = square_at(file_of(move.king_target()), 0);
  }
  if (move.kind == Move::null) san.form = San::null;

  position.play(move);
  if (position.in_check()) san.mark = count_legal_moves(position) == 0 ? Mark::mate : Mark::check;
  return san;
}

}  // namespace

San play_as_san(Position& position, Move move) { return spell_and_play(position, move); }

char* write_san(char* out, San san) {
  // Each character is stored and then kept or not, since branches here would be guessed wrongly.
  const auto put_if = [&out](bool wanted, char character) {
    *out = character;
    out += static_cast<int>(wanted);
  };
  if (san.form >= San::castling) {
    const std::string_view text = san.form == San::null          ? "--"
                                  : san.wing() == Wing::kingside ? "O-O"
                                                                 : "O-O-O";
    out += text.copy(out, text.size());
  } else {
    const OriginHint origin = san.origin;
    const bool pawn_step = (san.role == pawn) & (origin == OriginHint{file_of(san.to), {}});
    put_if(san.role > pawn, upper_letter(san.role));
    put_if(origin.has_file() & !pawn_step, file_letter(origin.file()));
    put_if(origin.has_rank(), rank_digit(origin.rank()));
    put_if(san.capture, 'x');
    put_if(true, file_letter(file_of(san.to)));
    put_if(true, rank_digit(rank_of(san.to)));
    put_if(san.promotion != no_role, '=');
    put_if(san.promotion != no_role, upper_letter(san.promotion));
  }
  put_if(san.mark != Mark::none, san.mark == Mark::mate ? '#' : '+');
  return out;
}

std::string to_string(San san) {
  std::array<char, san_room> text{};
  return {text.data(), write_san(text.data(), san)};
}

}  // namespace pgnkit::chess
