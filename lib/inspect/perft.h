// Perft on all cores, with the count under each first move.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chess/position.h"
#include "text/buffer.h"

namespace pgnkit::inspect {

/// Only positions with next to no choice can be counted this deep.
inline constexpr int deepest_perft = 32;

struct Perft {
  struct Branch {
    std::string uci;
    std::uint64_t nodes = 0;
  };

  int depth = 0;
  std::uint64_t nodes = 0;
  std::vector<Branch> branches;  ///< sorted by move
};

/// With 0 `threads`, all cores are used.
Perft divide(const chess::Position& position, chess::Variant variant, int depth, unsigned threads = 0);

/// "e2e4: 600" for each branch, as engines print them, and then the total alone on a line.
void write_text(text::Buffer& out, const Perft& perft);
void write_json(text::Buffer& out, const Perft& perft);

}  // namespace pgnkit::inspect
