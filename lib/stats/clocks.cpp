#include "stats/clocks.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "pgn/comment.h"
#include "pgn/plain_comment.h"
#include "record/game_fields.h"
#include "record/notes.h"

namespace pgnkit::stats {
namespace {

using pgn::Token;

constexpr std::int64_t no_reading = -1;

std::int64_t any_clock(std::string_view comment, text::Buffer& scratch) {
  pgn::Measures measures;
  const bool has_command = comment.find("%clk") != std::string_view::npos;
  if (!has_command && comment.find("tl=") == std::string_view::npos) return no_reading;
  scratch.clear();
  pgn::take_commands(comment, measures, scratch);
  // Only the score depends on who moved.
  if (!measures.clock_ms) pgn::read_engine_note(scratch.view(), chess::white, measures);
  return measures.clock_ms.value_or(no_reading);
}

/// The first reading that follows a move of the main line, and the next such move.
[[gnu::noinline]] std::pair<std::int64_t, const Token*> reading_after(const Token* token,
                                                                      const pgn::Game& game,
                                                                      text::Buffer& scratch) {
  std::int64_t ms = no_reading;
  while (++token != game.tokens_end() && token->kind != Token::move) {
    if (token->kind == Token::comment && ms == no_reading) {
      const pgn::PlainComment plain = pgn::read_plain_comment(game.text(*token));
      ms = plain.has_clock() ? plain.clock_ms : any_clock(game.comment_text(*token), scratch);
    }
    if (token->kind == Token::open) token = game.closing(token);
  }
  return {ms, token};
}

/// Gives each ply of the main line its reading, if any. Returns whether there was one.
bool read_clocks(const pgn::Game& game, std::span<std::int64_t> by_ply, text::Buffer& scratch) {
  const std::string_view source = game.source;
  const Token* const end = game.tokens_end();
  const Token* token = game.next_move(game.tokens.data());
  std::int64_t most = no_reading;
  for (std::int64_t& ms : by_ply) {
    const auto [tokens, comment] = record::read_plain_sequel(source, token, end);
    if (tokens != 0) [[likely]] {
      ms = comment.has_clock() ? comment.clock_ms : no_reading;
      token += tokens;
    } else {
      std::tie(ms, token) = reading_after(token, game, scratch);
    }
    most = std::max(most, ms);
  }
  return most != no_reading;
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
