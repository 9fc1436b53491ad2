#include "stats/clocks.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "pgn/comment.h"
#include "record/game_fields.h"
#include "text/ascii.h"

namespace pgnkit::stats {
namespace {

using pgn::Token;

constexpr std::int64_t no_reading = -1;

/// Reads "{ [%clk 0:04:55] }", "{ [%eval 0.2] [%clk 0:04:55] }" and "{[%clk 0:04:55.3]}", which is all
/// that Lichess and Chess.com write after most moves. It only spares `any_clock` the work.
std::int64_t plain_clock(std::string_view comment) {
  constexpr std::ptrdiff_t shortest = std::string_view("[%clk 0:00:00]}").size();
  const char* const end = comment.data() + comment.size();
  // The text's padding makes it safe to look ahead.
  const char* command = comment.data() + 1 + static_cast<int>(comment.data()[1] == ' ');
  if (std::memcmp(command, "[%clk ", 6) != 0) [[unlikely]] {
    if (command >= end || std::memcmp(command, "[%eval ", 7) != 0) return no_reading;
    command = std::find(command + 1, end, '[');
    if (std::memcmp(command, "[%clk ", 6) != 0) return no_reading;
  }
  if (end - command < shortest) return no_reading;
  const char* const time = command + 6;
  // Each digit becomes its value and each colon 0. Adding the limits lets any other byte reach 0x80.
  const std::uint64_t bytes = text::load_word(time) ^ text::load_word("0:00:00]");
  const std::uint64_t strays = (bytes | (bytes + 0x0076767F76767F76)) & 0x0080808080808080;
  if (strays != 0) return no_reading;
  const auto digit = [bytes](int place) { return static_cast<std::int64_t>((bytes >> (8 * place)) & 0xFF); };
  const std::int64_t ms =
      (digit(0) * 3600 + digit(2) * 600 + digit(3) * 60 + digit(5) * 10 + digit(6)) * 1000;
  if (time[7] == ']') return ms;
  const bool has_tenths =
      end - command >= shortest + 2 && time[7] == '.' && text::is_digit(time[8]) && time[9] == ']';
  return has_tenths ? ms + std::int64_t{100} * (time[8] - '0') : no_reading;
}

[[gnu::noinline]] std::int64_t any_clock(std::string_view comment, text::Buffer& scratch) {
  pgn::Measures measures;
  const bool has_command = comment.find("%clk") != std::string_view::npos;
  if (!has_command && comment.find("tl=") == std::string_view::npos) return no_reading;
  scratch.clear();
  pgn::take_commands(comment, measures, scratch);
  // Only the score depends on who moved.
  if (!measures.clock_ms) pgn::read_engine_note(scratch.view(), chess::white, measures);
  return measures.clock_ms.value_or(no_reading);
}

/// Gives each ply of the main line the first reading that follows it, if any. Returns whether there was one.
bool read_clocks(const pgn::Game& game, std::span<std::int64_t> by_ply, text::Buffer& scratch) {
  std::ranges::fill(by_ply, no_reading);
  std::size_t played = 0;
  std::size_t last_read = 0;
  int depth = 0;
  for (const Token& token : game.tokens) {
    if (token.kind == Token::number) continue;
    if (token.kind == Token::move) {
      played += static_cast<int>(depth == 0);
    } else if (token.kind != Token::comment) {
      depth += static_cast<int>(token.kind == Token::open) - static_cast<int>(token.kind == Token::close);
    } else if (depth == 0 && played != last_read && played <= by_ply.size()) {
      std::int64_t ms = plain_clock(game.text(token));
      if (ms == no_reading && (ms = any_clock(game.comment_text(token), scratch)) == no_reading) continue;
      by_ply[played - 1] = ms;
      last_read = played;
    }
  }
  return last_read != 0;
}

struct Control {
  std::size_t speed = 0;
  std::int64_t base_ms = no_reading;
  std::int64_t increment_ms = no_reading;
};

Control control_of(record::Record& record) {
  static const record::GameField* const speed_field = record::find_field(record::game_fields(), "speed");
  const record::Value speed = speed_field->get(record);
  if (record::is_missing(speed)) return {};
  const std::size_t index =
      std::ranges::find(clock_speeds, std::get<std::string_view>(speed)) - clock_speeds.begin();
  const pgn::TimeControl period =
      pgn::parse_time_control(record.game().raw_value(pgn::TagName::time_control));
  const auto milliseconds = [](std::optional<double> seconds) -> std::int64_t {
    return seconds ? std::llround(*seconds * 1000) : no_reading;
  };
  return {index < clock_speeds.size() ? index : 0, milliseconds(period.base_seconds),
          milliseconds(period.increment_seconds)};
}

/// Takes every second reading, starting with the first.
void add_player(std::span<const std::int64_t> by_ply, const Control& control, ClockSums* sums) {
  // On Lichess a player may go berserk: give up half of the time, and the increment.
  const std::int64_t increment_ms = 2 * by_ply[0] == control.base_ms ? 0 : control.increment_ms;
  std::int64_t before_ms = no_reading;
  for (std::size_t ply = 0; ply < by_ply.size(); before_ms = by_ply[ply], ply += 2, ++sums) {
    if (by_ply[ply] == no_reading) continue;
    ++sums->readings;
    sums->left_ms += by_ply[ply];
    // A clock that rose has been given time, such as that of a new period.
    const std::int64_t spent_ms = before_ms + increment_ms - by_ply[ply];
    if (before_ms == no_reading || increment_ms == no_reading || spent_ms < 0) continue;
    ++sums->timed_moves;
    sums->spent_ms += spent_ms;
  }
}

bool has_comments(const pgn::Game& game) {
  // Far quicker than a look at each token.
  return game.text().find('{') != std::string_view::npos || game.text().find(';') != std::string_view::npos;
}

}  // namespace

ClockSums& ClockSums::operator+=(const ClockSums& other) {
  readings += other.readings;
  left_ms += other.left_ms;
  timed_moves += other.timed_moves;
  spent_ms += other.spent_ms;
  return *this;
}

void ClockUse::add(record::Record& record, text::Buffer& scratch) {
  if (!has_comments(record.game())) return;
  const replay::Verdict& verdict = record.verdict();
  const std::size_t first_ply = verdict.start.plies_since_move_one();
  if (first_ply >= 2 * last_clocked_move) return;
  std::array<std::int64_t, 2 * last_clocked_move> room;
  const std::span by_ply = std::span(room).first(std::min(verdict.moves.size(), room.size() - first_ply));
  if (!read_clocks(record.game(), by_ply, scratch)) return;
  const Control control = control_of(record);
  for (std::size_t ply = 0; ply < std::min<std::size_t>(2, by_ply.size()); ++ply) {
    add_player(by_ply.subspan(ply), control, &at(control.speed, (first_ply + ply) / 2 + 1));
  }
}

ClockUse& ClockUse::operator+=(const ClockUse& other) {
  for (std::size_t speed = 0; speed < by_speed_.size(); ++speed) {
    for (std::size_t i = 0; i < other.by_speed_[speed].size(); ++i)
      at(speed, i + 1) += other.by_speed_[speed][i];
  }
  return *this;
}

void ClockUse::clear() {
  for (std::vector<ClockSums>& moves : by_speed_) moves.clear();
}

ClockSums& ClockUse::at(std::size_t speed, std::size_t move_number) {
  if (by_speed_[speed].empty()) by_speed_[speed].resize(last_clocked_move);
  return by_speed_[speed][move_number - 1];
}

}  // namespace pgnkit::stats
