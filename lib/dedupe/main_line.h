// A game's start and main line, in forms that do not depend on how they were written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "pgn/game.h"
#include "replay/verdict.h"

namespace pgnkit::dedupe {

/// Whether a game that stops early may be a copy of one that goes on.
enum class Prefixes : std::uint8_t { ignore, match };

/// A shorter game is never taken for the beginning of another.
inline constexpr std::size_t least_prefix_plies = 20;

/// Equal for games that may be copies, and seldom for others. It takes no replay.
std::uint64_t rough_key(const pgn::Game& game, Prefixes prefixes);

struct MainLine {
  /// Empty for the usual start. For moves that were not replayed, it also holds the variant.
  std::string start;
  /// One line begins with another exactly when its text does.
  std::string moves;
  std::uint32_t plies = 0;
  bool replayed = false;  ///< otherwise `moves` is the move text
};

MainLine main_line_of(const pgn::Game& game, const replay::Verdict& verdict);

}  // namespace pgnkit::dedupe
