#include <array>
#include <charconv>

#include "chess/fen.h"

namespace pgnkit::chess {
namespace {

char* write_placement(char* out, const Board& board) {
  const auto skip = [&out](int squares) {
    *out = static_cast<char>('0' + squares);
    out += static_cast<int>(squares != 0);
  };
  for (int rank = 7; rank >= 0; --rank) {
    int file = 0;
    for (const Square square : board.occupied() & Bitboard::rank(rank)) {
      skip(file_of(square) - file);
      *out++ = letter(board.color_on(square), board.role_on(square));
      file = file_of(square) + 1;
    }
    skip(8 - file);
    *out++ = '/';
  }
  return out - 1;
}

char* write_castling(char* out, const Position& position) {
  if (position.castling_rooks().empty()) *out++ = '-';
  for (const Color color : {white, black}) {
    const Bitboard rooks = position.board().pieces(color, rook) & Bitboard::back_rank(color);
    for (Bitboard rights = position.castling_rooks() & rooks; rights.any(); rights -= rights.last()) {
      const Square square = rights.last();
      const bool kingside = square > position.board().pieces(color, king).first();
      if (square == (kingside ? rooks.last() : rooks.first())) {
        *out++ = letter(color, kingside ? king : queen);
      } else {
        *out++ = static_cast<char>((color == white ? 'A' : 'a') + file_of(square));
      }
    }
  }
  return out;
}

}  // namespace

char* write_epd(char* out, const Position& position) {
  out = write_placement(out, position.board());
  for (const char character : {' ', position.turn() == white ? 'w' : 'b', ' '}) *out++ = character;
  out = write_castling(out, position);
  *out++ = ' ';
  if (const Bitboard target = position.en_passant_target(); target.any()) {
    *out++ = file_letter(file_of(target.first()));
    *out++ = rank_digit(rank_of(target.first()));
  } else {
    *out++ = '-';
  }
  return out;
}

char* write_fen(char* out, const Position& position) {
  out = write_epd(out, position);
  for (const std::uint32_t counter : {position.halfmove_clock(), position.move_number()}) {
    *out++ = ' ';
    out = std::to_chars(out, out + 10, counter).ptr;
  }
  return out;
}

std::string to_fen(const Position& position) {
  std::array<char, fen_room> text{};
  return {text.data(), write_fen(text.data(), position)};
}

}  // namespace pgnkit::chess
