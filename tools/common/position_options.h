// The options of the tools that read positions, with the same meaning in each.
#pragma once

#include <cstdint>

#include "chess/types.h"
#include "common/command_line.h"
#include "text/decimal.h"

namespace pgnkit::tools {

inline void add_variant_option(CommandLine& command, chess::Variant& variant) {
  command.action("chess960", "read castling rights as in Chess960, in X-FEN or Shredder-FEN",
                 [&variant] { variant = chess::Variant::chess960; });
}

/// `budget` holds the default.
inline void add_budget_option(CommandLine& command, std::uint32_t& budget) {
  constexpr std::uint32_t most = 100'000'000;
  command.number("budget", "N",
                 "the most positions to search for one side's mate, at about 100 bytes each (default: " +
                     text::grouped(budget) + ")",
                 budget, 1, most);
}

}  // namespace pgnkit::tools
