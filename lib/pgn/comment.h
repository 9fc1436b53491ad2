// What comments say about clocks and evaluations: the [%clk] and [%eval] commands, and the notes that
// engine matches write.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "chess/types.h"
#include "text/ascii.h"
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

struct PlainClock {
  std::int32_t ms = 0;
  const char* end = nullptr;  ///< null if there is none
};

/// Reads "[%clk 0:04:55]" or "[%clk 0:04:55.3]", as Lichess and Chess.com write after every move, from a
/// padded text. It only spares `take_commands` the work.
inline PlainClock read_plain_clock(const char* command) {
  const char* const time = command + std::string_view("[%clk ").size();
  // Each digit becomes its value and each colon 0. Adding the limits lets any other byte reach 0x80.
  const std::uint64_t bytes = text::load_word(time) ^ text::load_word("0:00:00]");
  const std::uint64_t strays = (bytes | (bytes + 0x0076767F76767F76)) & 0x0080808080808080;
  if (((text::load_word(command) ^ text::load_word("[%clk 0:")) << 16 | strays) != 0) return {};
  // Each byte gains ten times the one before it, which makes numbers of the minutes and the seconds.
  const std::uint64_t pairs = bytes + (bytes << 8) * 10;
  const auto part = [pairs](int place) { return static_cast<std::int32_t>((pairs >> (8 * place)) & 0xFF); };
  const std::int32_t ms = (part(0) * 3600 + part(3) * 60 + part(6)) * 1000;
  if (time[7] == ']') return {ms, time + 8};
  if (time[7] != '.' || !text::is_digit(time[8]) || time[9] != ']') return {};
  return {ms + 100 * (time[8] - '0'), time + 10};
}

/// The same, for a comment in braces that holds nothing else.
inline PlainClock read_lone_clock(std::string_view comment) {
  const int blanks = static_cast<int>(comment.data()[1] == ' ');
  const PlainClock clock = read_plain_clock(comment.data() + 1 + blanks);
  const bool alone = comment.data() + comment.size() - 1 - blanks == clock.end && comment.front() == '{' &&
                     (blanks == 0 || *clock.end == ' ');
  return alone ? clock : PlainClock{};
}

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
