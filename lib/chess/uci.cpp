#include "chess/uci.h"

#include <algorithm>
#include <array>

#include "chess/resolve.h"

namespace pgnkit::chess {

std::optional<Move> parse_uci(const Position& position, std::string_view text) {
  const bool coordinates =
      text.size() >= 4 && parse_square(text.substr(0, 2)) && parse_square(text.substr(2, 2));
  const std::optional<San> san = coordinates || text == "0000" ? parse_san(text) : std::nullopt;
  return san ? resolve(position, *san) : std::nullopt;
}

char* write_uci(char* out, Move move, Variant variant) {
  if (move.kind == Move::null) return std::fill_n(out, 4, '0');
  for (const Square square : {move.from, variant == Variant::chess960 ? move.to : move.target()}) {
    *out++ = file_letter(file_of(square));
    *out++ = rank_digit(rank_of(square));
  }
  if (move.promotion != no_role) *out++ = lower_letter(move.promotion);
  return out;
}

std::string to_uci(Move move, Variant variant) {
  std::array<char, uci_room> text{};
  return {text.data(), write_uci(text.data(), move, variant)};
}

}  // namespace pgnkit::chess
