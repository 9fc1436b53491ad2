// Lets tests speak in chess notation.
#pragma once

#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "chess/fen.h"
#include "chess/movegen.h"
#include "chess/resolve.h"

namespace pgnkit::chess::testing {

inline Position at(std::string_view fen) { return read_fen(fen).position.value(); }

struct Line {
  Position start;
  Position end;
  std::vector<Move> moves;
};

inline Line played(const std::string& sans, const Position& start = Position::start()) {
  Line line{start, start, {}};
  std::istringstream words(sans);
  for (std::string word; words >> word;) {
    line.moves.push_back(resolve(line.end, parse_san(word).value()).value());
    line.end.play(line.moves.back());
  }
  return line;
}

/// With `shuffling`, most moves take back the mover's last one, so that positions recur.
inline Line random_line(std::mt19937& random, const Position& start, std::size_t plies,
                        bool shuffling = false) {
  Line line{start, start, {}};
  while (line.moves.size() < plies) {
    const MoveList moves = legal_moves(line.end);
    if (moves.empty()) break;
    Move chosen = moves[random() % moves.size()];
    if (shuffling && line.moves.size() >= 2 && random() % 3 != 0) {
      const Move last = line.moves[line.moves.size() - 2];
      for (const Move move : moves) {
        if (move.from == last.to && move.to == last.from) chosen = move;
      }
    }
    line.moves.push_back(chosen);
    line.end.play(chosen);
  }
  return line;
}

}  // namespace pgnkit::chess::testing
