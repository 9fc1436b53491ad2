#include <array>
#include <charconv>
#include <cstring>

#include "chess/fen.h"

namespace pgnkit::chess {
namespace {

/// How a rank with these squares occupied is written.
struct RankLayout {
  std::array<char, 9> text;            ///< with its numbers and its slash, but no letters yet
  std::array<std::uint8_t, 8> places;  ///< of each file's letter; beyond the text for an empty square
  std::uint8_t length;
};

constexpr std::array<RankLayout, 256> rank_layouts = [] {
  std::array<RankLayout, 256> layouts{};
  for (std::size_t occupied = 0; occupied < layouts.size(); ++occupied) {
    RankLayout& layout = layouts[occupied];
    char empties = 0;
    for (int file = 0; file < 8; ++file) {
      const bool empty = ((occupied >> file) & 1) == 0;
      empties = empty ? static_cast<char>(empties + 1) : 0;
      if (empties <= 1) ++layout.length;
      layout.text[layout.length - 1] = static_cast<char>('0' + empties);
      layout.places[file] = empty ? layout.text.size() : layout.length - 1;
    }
    layout.text[layout.length++] = '/';
  }
  return layouts;
}();

char* write_castling(char* out, const Position& position) {
  if (position.castling_rooks().empty()) {
    *out = '-';
    return out + 1;
  }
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

PlacementText::PlacementText(const Board& board) {
  for (int rank = 0; rank < 8; ++rank) spell_rank(board, rank);
}

void PlacementText::spell_rank(const Board& board, int rank) {
  const auto on_rank = [rank](Bitboard squares) { return (squares.bits() >> (8 * rank)) & 0xFF; };
  const RankLayout& layout = rank_layouts[on_rank(board.occupied())];
  const std::uint64_t blacks = on_rank(board.pieces(black));
  char* const text = ranks_[rank].data();
  std::memcpy(text, layout.text.data(), layout.text.size());
  for (int file = 0; file < 8; ++file) {
    text[layout.places[file]] =
        letter(static_cast<Color>((blacks >> file) & 1), board.role_on(square_at(file, rank)));
  }
  lengths_[rank] = layout.length;
}

char* PlacementText::write(char* out) const {
  for (int rank = 7; rank >= 0; --rank) {
    std::memcpy(out, ranks_[rank].data(), sizeof ranks_[rank]);
    out += lengths_[rank];
  }
  return out - 1;
}

char* write_epd(char* out, const Position& position) {
  return write_epd(out, position, PlacementText(position.board()));
}
char* write_fen(char* out, const Position& position) {
  return write_fen(out, position, PlacementText(position.board()));
}

char* write_epd(char* out, const Position& position, const PlacementText& placement) {
  out = placement.write(out);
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

char* write_fen(char* out, const Position& position, const PlacementText& placement) {
  out = write_epd(out, position, placement);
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
