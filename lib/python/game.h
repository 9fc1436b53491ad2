// A position with the moves that led to it, in the texts that Python deals in.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inspect/inspection.h"

namespace pgnkit::python {

class Game {
 public:
  /// Reads as fen-inspect does. Throws std::invalid_argument for a position that cannot be played from.
  Game(std::string_view fen, bool chess960);

  /// Reads SAN or UCI. Throws std::invalid_argument, saying why a move cannot be played.
  Game after(std::string_view moves) const;

  const inspect::Game& history() const { return history_; }
  const chess::Position& position() const { return position_; }

  /// In SAN.
  std::vector<std::string> played() const;
  /// Each in SAN and in UCI, sorted by the first.
  std::vector<std::pair<std::string, std::string>> legal_moves() const;
  std::string svg(bool flipped) const;
  std::string inspection_as_json() const;

 private:
  inspect::Game history_;
  chess::Position position_;
};

}  // namespace pgnkit::python
