#include "repair/typo.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "chess/types.h"
#include "text/ascii.h"

namespace pgnkit::repair {
namespace {

constexpr int confused = slip + 1;
constexpr int swapped = slip + 3;
constexpr int same_sort = slip + 4;
constexpr int left_out = slip + 4;
constexpr int added = slip + 7;
constexpr int other_sort = slip + 9;

/// No move is this long, so the rest of a longer word cannot change which move is nearest.
constexpr std::size_t longest = 12;

bool is_piece_letter(char letter) {
  return text::is_upper(letter) && chess::role_of_letter(letter) > chess::pawn;
}

bool look_alike(char a, char b) {
  constexpr std::array<std::string_view, 10> pairs{"bd", "ce", "ad", "ag", "17",
                                                   "38", "35", "BR", "KR", "KN"};
  return std::ranges::any_of(
      pairs, [&](std::string_view pair) { return pair[0] == std::min(a, b) && pair[1] == std::max(a, b); });
}

int substitution_cost(char meant, char written) {
  if (meant == written) return 0;
  // Many writers use one sign for check and mate.
  if (meant == '#' && written == '+') return 1;
  if (text::lowered(meant) == text::lowered(written)) return slip;
  if (is_piece_letter(meant) && is_piece_letter(written))
    return look_alike(meant, written) ? confused : same_sort;
  const bool files = chess::is_file_letter(meant) && chess::is_file_letter(written);
  const bool ranks = chess::is_rank_digit(meant) && chess::is_rank_digit(written);
  if (!files && !ranks) return other_sort;
  if (std::abs(meant - written) == 1) return slip;
  const bool from_the_other_side = meant + written == (files ? 'a' + 'h' : '1' + '8');
  return from_the_other_side || look_alike(meant, written) ? confused : same_sort;
}

}  // namespace

int typo_cost(std::string_view meant, std::string_view written) {
  meant = meant.substr(0, longest);
  written = written.substr(0, longest);
  std::array<std::array<int, longest + 1>, longest + 1> cost;
  for (std::size_t j = 0; j <= written.size(); ++j) cost[0][j] = static_cast<int>(j) * added;
  for (std::size_t i = 1; i <= meant.size(); ++i) {
    cost[i][0] = cost[i - 1][0] + left_out;
    for (std::size_t j = 1; j <= written.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j - 1] + substitution_cost(meant[i - 1], written[j - 1]),
                             cost[i - 1][j] + left_out, cost[i][j - 1] + added});
      if (i > 1 && j > 1 && meant[i - 1] == written[j - 2] && meant[i - 2] == written[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + swapped);
    }
  }
  return cost[meant.size()][written.size()];
}

}  // namespace pgnkit::repair
