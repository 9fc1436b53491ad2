#include "chess/attacks.h"

#include <array>

namespace pgnkit::chess::detail {
namespace {

struct Step {
  int files, ranks;
  constexpr Step operator-() const { return {-files, -ranks}; }
};

constexpr Step along_rank{1, 0}, along_file{0, 1}, diagonally{1, 1}, antidiagonally{-1, 1};
constexpr std::array<Step, 4> line_steps{along_rank, along_file, diagonally, antidiagonally};
constexpr std::array<Step, 4> knight_steps{{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}}};

/// Repeats a step up to the edge or the first blocker, which is included.
constexpr Bitboard ray(Square from, Step step, Bitboard blockers) {
  Bitboard squares;
  int file = file_of(from) + step.files;
  int rank = rank_of(from) + step.ranks;
  for (; file >= 0 && file < 8 && rank >= 0 && rank < 8; file += step.files, rank += step.ranks) {
    squares |= square_at(file, rank);
    if (blockers.contains(square_at(file, rank))) break;
  }
  return squares;
}

constexpr Bitboard both_ways(Square from, Step step, Bitboard blockers = {}) {
  return ray(from, step, blockers) | ray(from, -step, blockers);
}

constexpr Bitboard single_steps(Square from, const std::array<Step, 4>& steps) {
  Bitboard squares;
  for (const Step step : steps) squares |= both_ways(from, step, Bitboard::all());
  return squares;
}

constexpr Sight sight_from(Square square) {
  return {.diagonal = both_ways(square, diagonally),
          .antidiagonal = both_ways(square, antidiagonally),
          .rank = both_ways(square, along_rank),
          .file = both_ways(square, along_file),
          .knight = single_steps(square, knight_steps),
          .king = single_steps(square, line_steps),
          .pawn = {pawn_attacks(white, Bitboard{square}), pawn_attacks(black, Bitboard{square})}};
}

constexpr void add_sliders(Tables& result) {
  for (unsigned inner = 0; inner < 64; ++inner) {
    const Bitboard on_first_rank{inner << 1};
    Bitboard on_a_file;
    for (const Square square : on_first_rank) on_a_file |= square_at(0, file_of(square));
    for (int place = 0; place < 8; ++place) {
      for (const Square hit : both_ways(square_at(place, 0), along_rank, on_first_rank)) {
        result.files_attacked[place][index_by_file(on_first_rank)] |= Bitboard::file(file_of(hit));
        result.ranks_attacked[place][index_by_rank(on_a_file)] |= Bitboard::rank(file_of(hit));
      }
    }
  }
}

constexpr void add_origins(Tables& result, Color color, Square to) {
  const Sight& sight = result.sight[to];
  const Bitboard behind = Bitboard{to}.forward(~color);
  const Bitboard double_step = behind.forward(~color) & Bitboard::rank(relative_rank(color, 1));
  auto& by_role = result.origins[color];
  by_role[pawn][to] = behind | double_step | sight.pawn[~color];
  by_role[knight][to] = sight.knight;
  by_role[bishop][to] = sight.diagonal | sight.antidiagonal;
  by_role[rook][to] = sight.rank | sight.file;
  by_role[queen][to] = by_role[bishop][to] | by_role[rook][to];
  by_role[king][to] = sight.king;
}

constexpr void add_lines(Tables& result, Square from) {
  result.between[from].back() = Bitboard::all();
  for (const Step step : line_steps) {
    const Bitboard line = both_ways(from, step) | from;
    for (const Square to : ray(from, step, {})) {
      result.line[from][to] = result.line[to][from] = line;
      result.between[from][to] = result.between[to][from] = ray(from, step, to) - to;
    }
  }
}

constexpr Tables make_tables() {
  Tables result{};
  add_sliders(result);
  for (const Square square : Bitboard::all()) {
    result.sight[square] = sight_from(square);
    add_origins(result, white, square);
    add_origins(result, black, square);
    add_lines(result, square);
  }
  return result;
}

}  // namespace

constinit const Tables tables = make_tables();

}  // namespace pgnkit::chess::detail
