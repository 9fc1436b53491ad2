// Which sides can still mate in a position, in words and as JSON.
#pragma once

#include <array>
#include <string>

#include "chess/position.h"
#include "text/buffer.h"
#include "winnable/winnable.h"

namespace pgnkit::positions {

/// By colour.
using Prospects = std::array<winnable::Verdict, 2>;

inline bool is_dead(const Prospects& prospects) {
  return prospects[chess::white].answer == winnable::Answer::no &&
         prospects[chess::black].answer == winnable::Answer::no;
}

/// "White can mate", "Black cannot mate", "White has mated" or "White is undecided".
std::string describe(const winnable::Verdict& verdict, chess::Color side);

/// `"can_mate":{"white":true,"black":null},"mating_line":{"white":["Qg7#"],"black":null}`
void write_json_members(text::Buffer& out, const Prospects& prospects, const chess::Position& position);

}  // namespace pgnkit::positions
