#include "chess/cpu.h"
#include "chess/ending.h"
#include "chess/san.h"

namespace pgnkit::chess {
namespace {

// The file if it singles the piece out, else the rank, else both. A pinned piece that cannot make the
// move is no rival.
PGNKIT_HOT OriginHint shortest_origin(const Position& position, Move move) {
  if (move.role == pawn) return {file_of(move.from), {}};
  Bitboard rivals;
  for (const Square from :
       (origins(position.turn(), move.role, move.to) & position.ours(move.role)) - move.from) {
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

}  // namespace

OriginHint standard_origin(const Position& position, Move move) { return shortest_origin(position, move); }

San play_as_san(Position& position, Move move) {
  San san{move.to,    move.role, shortest_origin(position, move), move.promotion, move.is_capture(),
          Mark::none, San::plain};
  if (move.kind == Move::castling) {
    san.form = San::castling;
    san.to = square_at(file_of(move.king_target()), 0);
  }
  if (move.kind == Move::null) san.form = San::null;

  position.play(move);
  if (position.in_check()) san.mark = is_checkmate(position) ? Mark::mate : Mark::check;
  return san;
}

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
    if (san.promotion != no_role) [[unlikely]] {
      put_if(true, '=');
      put_if(true, upper_letter(san.promotion));
    }
  }
  put_if(san.mark != Mark::none, " +#"[static_cast<int>(san.mark)]);
  return out;
}

std::string to_string(San san) {
  std::array<char, san_room> text{};
  return {text.data(), write_san(text.data(), san)};
}

}  // namespace pgnkit::chess
