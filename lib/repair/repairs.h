// The repairs that are certain. Each adds its edits to a draft, whose game has its comments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "repair/edit.h"
#include "replay/verdict.h"

namespace pgnkit::repair {

/// What the move numbers say about the main line.
struct Numbering {
  bool skips_ahead = false;  ///< they jump and stay ahead, as if moves were lost
  bool breaks_off = false;   ///< the last one has no move
};

// These need a game of which every token was understood.
Numbering repair_numbers(Draft& draft, const replay::Verdict& verdict);
/// The verdict has its plies.
void repair_moves(Draft& draft, const replay::Verdict& verdict);
/// Annotation signs, and the words that the standard has no place for.
void repair_signs(Draft& draft);

/// The result that tag and marker should both give, if that is certain. `trust_board` lets a mate decide.
std::optional<pgn::GameResult> settled_result(const pgn::Game& game, const replay::Verdict& verdict,
                                              bool trust_board);
void repair_marker(Draft& draft, pgn::GameResult result, Numbering numbering, std::size_t plies);

/// What the moves say that the tags should.
struct TagFacts {
  std::optional<pgn::GameResult> result;
  std::optional<std::uint32_t> ply_count;
};
void repair_tags(Draft& draft, const TagFacts& facts, bool recode);

/// Whether there may be anything for `repair_characters` to look at.
bool has_odd_characters(const pgn::Game& game);
/// Whether the game has text that is not UTF-8, and all such text can be Windows-1252.
bool is_windows_1252(const pgn::Game& game);
/// Outside the tags. A byte order mark stays where it `opens_source`.
void repair_characters(Draft& draft, bool recode, bool opens_source);

}  // namespace pgnkit::repair
