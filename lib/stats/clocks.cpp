#include "stats/clocks.h"

#include <algorithm>
#include <cstdint>

#include "pgn/comment.h"
#include "record/game_fields.h"
#include "text/ascii.h"

namespace pgnkit::stats {
namespace {

using pgn::Token;

constexpr std::int64_t no_reading = -1;

/// Reads "{ [%clk 0:04:55] }" and "{[%clk 0:04:55.3]}", which is all that Lichess and Chess.com write
/// after most moves. It only spares `any_clock` the work.
std::int64_t plain_clock(std::string_view comment) {
  constexpr std::string_view opening = "[%clk ";
  constexpr std::size_t shortest = std::string_view("{[%clk 0:00:00]}").size();
  if (comment.size() < shortest) return no_reading;
  const char* const command = comment.data() + 1 + static_cast<int>(comment[1] == ' ');
  const char* const time = command + opening.size();
  // Each digit becomes its value and each colon 0. Adding the limits lets any other byte reach 0x80.
  const std::uint64_t bytes = text::load_word(time) ^ text::load_word("0:00:00]");
  const std::uint64_t strays = (bytes | (bytes + 0x0076767F76767F76)) & 0x0080808080808080;
  if (std::string_view(command, opening.size()) != opening || strays != 0) return no_reading;
  const auto digit = [bytes](int place) { return static_cast<std::int64_t>((bytes >> (8 * place)) & 0xFF); };
  const std::int64_t ms = (digit(0) * 3600 + digit(2) * 600 + digit(3) * 60 + digit(5) * 10 + digit(6)) * 1000;
  if (time[7] == ']') return ms;
  const bool has_tenths = comment.size() >= shortest + 2 && time[7] == '.' && text::is_digit(time[8]) && time[9] == ']';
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

/// Calls `visit(ply, ms)` with the first reading after each ply of the main line, counted from 0.
void for_each_reading(const pgn::Game& game, std::size_t plies, text::Buffer& scratch, auto visit) {
  std::size_t played = 0;
  std::size_t read_up_to = 0;
  int depth = 0;
  for (const Token& token : game.tokens) {
    played += static_cast<int>((token.kind == Token::move) & (depth == 0));
    if (token.kind <= Token::number) continue;
    depth += static_cast<int>(token.kind == Token::open) - static_cast<int>(token.kind == Token::close);
    if (token.kind != Token::comment || depth != 0 || played == read_up_to) continue;
    if (played > plies) return;
    std::int64_t ms = plain_clock(game.text(token));
    if (ms == no_reading && (ms = any_clock(game.comment_text(token), scratch)) == no_reading) continue;
    read_up_to = played;
    visit(played - 1, ms);
  }
}

struct Control {
  std::size_t speed = 0;
  std::int64_t base_ms = no_reading;
  std::int64_t increment_ms = no_reading;
};

Control control_of(record::Record& record) {
  static const record::FieldList<record::Record> fields =
      record::choose_game_fields("speed,time_base,time_increment");
  const auto milliseconds = [&](const record::GameField* field) {
    const record::Value seconds = field->get(record);
    return record::is_missing(seconds) ? no_reading : std::get<text::Thousandths>(seconds).count;
  };
  const record::Value speed = fields[0]->get(record);
  const auto* const named =
      std::ranges::find(clock_speeds, record::is_missing(speed) ? "" : std::get<std::string_view>(speed));
  return {named != clock_speeds.end() ? static_cast<std::size_t>(named - clock_speeds.begin()) : 0,
          milliseconds(fields[1]), milliseconds(fields[2])};
}

/// What is known of one player's clock.
struct Clock {
  std::size_t move_number = 0;  // of the last reading
  std::int64_t left_ms = no_reading;
  std::int64_t increment_ms = no_reading;
};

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
  const std::size_t plies = std::min(verdict.moves.size(), 2 * last_clocked_move - first_ply);

  Control control;
  ClockSums* by_move = nullptr;
  std::array<Clock, 2> clocks;
  for_each_reading(record.game(), plies, scratch, [&](std::size_t ply, std::int64_t left_ms) {
    if (by_move == nullptr) [[unlikely]] {
      control = control_of(record);
      by_speed_[control.speed].resize(last_clocked_move);
      by_move = by_speed_[control.speed].data();
    }
    const std::size_t move_number = (first_ply + ply) / 2 + 1;
    Clock& clock = clocks[(first_ply + ply) % 2];
    ClockSums& sums = by_move[move_number - 1];
    ++sums.readings;
    sums.left_ms += left_ms;
    if (clock.left_ms == no_reading) [[unlikely]] {
      // On Lichess a player may go berserk: give up half of the time, and the increment.
      const bool berserk = ply < 2 && 2 * left_ms == control.base_ms;
      clock.increment_ms = berserk ? 0 : control.increment_ms;
    } else {
      // A clock that rose has been given time, such as that of a new period.
      const std::int64_t spent_ms = clock.left_ms + clock.increment_ms - left_ms;
      if (clock.move_number + 1 == move_number && clock.increment_ms != no_reading && spent_ms >= 0) {
        ++sums.timed_moves;
        sums.spent_ms += spent_ms;
      }
    }
    clock.move_number = move_number;
    clock.left_ms = left_ms;
  });
}

ClockUse& ClockUse::operator+=(const ClockUse& other) {
  for (std::size_t speed = 0; speed < by_speed_.size(); ++speed) {
    for (std::size_t i = 0; i < other.by_speed_[speed].size(); ++i) at(speed, i + 1) += other.by_speed_[speed][i];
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
