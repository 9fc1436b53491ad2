// Seeded PGN in which comments, tags and games are broken in every way that could confuse a reader.
#pragma once

#include <array>
#include <random>
#include <string>
#include <string_view>

#include "chess/support.h"

namespace pgnkit::pgn::testing {

inline std::string clean_game(std::mt19937& random) {
  const auto line =
      chess::testing::random_line(random, chess::Position::start(), random() % 40, random() % 4 == 0);
  const std::string end = random() % 4 == 0 ? "\r\n" : "\n";
  std::string text;
  if (random() % 8 != 0) {
    text = "[Event \"Club\"]" + end + "[White \"Player " + std::to_string(random() % 99) + "\"]" + end +
           "[Result \"*\"]" + end + end;
  }
  chess::Position position = line.start;
  const bool clocks = random() % 3 == 0;
  for (const chess::Move move : line.moves) {
    if (position.turn() == chess::white)
      text += std::to_string(position.move_number()) + (random() % 2 == 0 ? ". " : ".");
    text += to_string(chess::play_as_san(position, move)) + (clocks ? " { [%clk 0:01:00] }" : "") +
            (random() % 9 == 0 ? end : " ");
  }
  return text + "*" + end + end;
}

inline std::string hostile_text(std::mt19937& random, int games) {
  using namespace std::string_view_literals;
  constexpr auto insertions = std::to_array<std::string_view>({"{",
                                                               "}",
                                                               "{",
                                                               "}",
                                                               "(",
                                                               ")",
                                                               "\n",
                                                               "\n\n",
                                                               "\r",
                                                               ";",
                                                               "\n%",
                                                               "\"",
                                                               "[",
                                                               "]",
                                                               "\\",
                                                               " 1-0 ",
                                                               " 1-0\n",
                                                               "\uFEFF",
                                                               "\u00A0",
                                                               "\xA0",
                                                               "\0"sv,
                                                               "\x1B[31m",
                                                               "\n[Event \"Quoted\"]\n",
                                                               "\n\n[Site \"X\"]\n",
                                                               "\n\nA title\n\n",
                                                               "\n1. e4 ",
                                                               " (1. d4) ",
                                                               " $1 ",
                                                               "!?",
                                                               " e.p. ",
                                                               " -- ",
                                                               "♘",
                                                               " N ",
                                                               "\n[White \"Again\"]\n",
                                                               "\n{Intro}\n",
                                                               "[Result \"0-0\"]",
                                                               " 0-0 ",
                                                               "..."});
  std::string text;
  for (int i = 0; i < games; ++i) {
    std::string game = clean_game(random);
    for (auto edits = random() % 4; edits > 0 && !game.empty(); --edits) {
      const std::size_t at = random() % game.size();
      if (random() % 4 == 0) {
        game.erase(at, random() % 30);
      } else {
        game.insert(random() % 2 == 0 ? at : game.rfind('\n', at) + 1,
                    insertions[random() % insertions.size()]);
      }
    }
    text += game;
  }
  return text;
}

}  // namespace pgnkit::pgn::testing
