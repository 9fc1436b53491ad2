// What comments say about clocks and evaluations: the [%clk] and [%eval] commands, and the notes that
// engine matches write.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "chess/types.h"
#include "text/buffer.h"

namespace pgnkit::pgn {

/// A comment that runs to the end of its line may hold a "}", but many programs cannot read such comments.
/// So it is written in braces with these full-width ones inside, which the functions below turn back.
inline constexpr std::array<std::string_view, 2> wide_braces{"\uFF5B", "\uFF5D"};

/// Scores are from White's side.
struct Measures {
  std::optional<std::int64_t> clock_ms;  ///< the mover's time left
  std::optional<std::int64_t> eval_millipawns;
  std::optional<std::int32_t> mate;  ///< in moves; negative when Black mates
  std::optional<std::int32_t> depth;

  bool has_score() const { return eval_millipawns || mate; }
  bool operator==(const Measures&) const = default;
};

/// Takes the commands that `measures` still lacks out of a comment, and appends what remains to `rest`,
/// with its white space collapsed. A command that cannot be held exactly remains as text.
void take_commands(std::string_view comment, Measures& measures, text::Buffer& rest);

/// Appends the commands from which `take_commands` gives the same measures.
void write_commands(const Measures& measures, text::Buffer& out);

/// Appends a comment with its white space collapsed, and without [%clk], [%emt], [%egt] and [%mct].
void without_time_commands(std::string_view comment, text::Buffer& rest);
void collapse_white_space(std::string_view comment, text::Buffer& rest);

/// Fills what `measures` lacks from a note by Cute Chess, fastchess or TCEC on a move by `mover`.
void read_engine_note(std::string_view comment, chess::Color mover, Measures& measures);

}  // namespace pgnkit::pgn
