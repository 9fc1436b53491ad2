#include "chess/wording.h"

#include <vector>

#include <fmt/core.h>

namespace pgnkit::chess {

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : fmt::format(" {} ", conjunction);
    text += items[i];
  }
  return text;
}

std::string describe(const Board& board, Bitboard pieces) {
  std::vector<std::string> names;
  for (const Square square : pieces) {
    names.push_back(fmt::format("the {} on {}", name(board.role_on(square)), name(square)));
  }
  return listed(names);
}

std::string move_label(std::uint32_t plies_since_move_one) {
  return fmt::format("{}{}", plies_since_move_one / 2 + 1, plies_since_move_one % 2 == 0 ? "." : "...");
}

std::string diagram(const Board& board, std::string_view indent) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    text += fmt::format("{}{} ", indent, rank_digit(rank));
    for (const Square square : Bitboard::rank(rank)) {
      const Role role = board.role_on(square);
      text += {' ', role == no_role ? '.' : letter(board.color_on(square), role)};
    }
    text += '\n';
  }
  return fmt::format("{}{}   a b c d e f g h\n", text, indent);
}

}  // namespace pgnkit::chess
