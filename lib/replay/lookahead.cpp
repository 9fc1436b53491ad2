#include "replay/lookahead.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "replay/findings_log.h"
#include "replay/tags.h"

namespace pgnkit::replay {
namespace {

using pgn::Token;

// A window is large enough to hold lines of like length, and small enough to stay in the cache.
constexpr std::size_t window_games = 192;
constexpr std::size_t window_tokens = 32768;
constexpr std::size_t window_lines = 4096;  // at one depth
constexpr std::size_t fewest_games = 8;

// Working ahead pays only while at least two games in three are asked for.
constexpr int cost_of_passing_over = 2;
constexpr int most_demand = 64;
constexpr int least_demand = 4;

}  // namespace

void Lookahead::expect(std::span<const pgn::Game> games) {
  games_ = has_lanes() ? games : games.first(0);
  next_ = window_begin_ = window_size_ = 0;
}

bool Lookahead::recall(const pgn::Game& game, const Policy& policy, Verdict& verdict) {
  if (std::less{}(&game, games_.data() + next_) || !std::less{}(&game, games_.data() + games_.size()))
    return false;
  const auto index = static_cast<std::size_t>(&game - games_.data());
  const auto passed_over = static_cast<int>(std::min<std::size_t>(index - next_, most_demand));
  demand_ = std::clamp(demand_ + 1 - cost_of_passing_over * passed_over, 0, most_demand);
  next_ = index + 1;
  if (index >= window_begin_ + window_size_) {
    if (demand_ < least_demand || games_.size() - index < fewest_games) return false;
    play_window(index, policy);
  }

  const std::size_t place = index - window_begin_;
  const Entry& entry = entries_[place];
  if (!entry.usable) return false;
  for (std::size_t depth = 0; depth <= entry.depth; ++depth) {
    if (!std::ranges::all_of(lines_of(place, depth), &Line::sound)) return false;
  }
  const Line& main_line = lines_of(place, 0).front();
  verdict.whole = true;
  verdict.variant = entry.variant;
  verdict.start = main_line.start;
  verdict.final = entry.final;
  verdict.moves = {main_line.moves, main_line.written.size()};
  verdict.variation_depth = entry.depth;
  if (!spell_) return true;

  verdict.spellings = {main_line.spellings, verdict.moves.size()};
  if (entry.depth == 0) return true;

  const std::span<Ply> plies = verdict.fresh_plies(game);
  for (std::size_t depth = 0; depth <= entry.depth; ++depth) {
    for (const Line& line : lines_of(place, depth)) {
      const Token* token = line.first_token;
      for (std::size_t i = 0; i < line.written.size(); ++i) {
        token = game.next_move(token);
        plies[token++ - game.tokens.data()].set(line.moves[i], line.spellings[i]);
      }
    }
  }
  return true;
}

std::span<const Lookahead::Line> Lookahead::lines_of(std::size_t entry, std::size_t depth) const {
  const Line* const lines = levels_[depth].lines.data();
  return {lines + entries_[entry].first_lines[depth], lines + entries_[entry + 1].first_lines[depth]};
}

void Lookahead::play_window(std::size_t first, const Policy& policy) {
  // Equal windows, so that the last is not a short one.
  const std::size_t left = games_.size() - first;
  const std::size_t most = left / ((left + window_games - 1) / window_games);
  window_begin_ = first;
  window_size_ = 0;
  std::size_t tokens = 0;
  do {
    tokens += games_[first + window_size_].tokens.size();
  } while (++window_size_ < most && tokens < window_tokens);

  for (Level& level : levels_) level.line_count = level.used = 0;
  if (entries_.size() <= window_size_) entries_.resize(window_size_ + 1);
  for (std::size_t i = 0; i <= window_size_; ++i) {
    for (std::size_t depth = 0; depth <= deepest; ++depth)
      entries_[i].first_lines[depth] = static_cast<std::uint32_t>(levels_[depth].line_count);
    if (i < window_size_) enter(games_[first + i], policy, entries_[i]);
  }
  for (std::size_t depth = 0; depth <= deepest && levels_[depth].line_count != 0; ++depth) {
    if (depth > 0) set_starts(depth);
    play_level(levels_[depth]);
  }
}

void Lookahead::enter(const pgn::Game& game, const Policy& policy, Entry& entry) {
  entry.usable = false;
  entry.depth = 0;
  if (game.oversized || game.tokens.size() > window_tokens) return;
  scratch_.findings.clear();
  FindingsLog log(policy, scratch_.findings);
  if (!read_variant(game, scratch_, log) || !read_start_position(game, scratch_, log) ||
      !scratch_.findings.empty())
    return;
  entry.variant = scratch_.variant;

  entry.usable = true;
  add_line(game.tokens.data(), game.tokens_end(), 0, scratch_.start.plies_since_move_one(), entry);
  if (!entry.usable) {
    for (std::size_t depth = 0; depth <= entry.depth; ++depth)
      levels_[depth].line_count = entry.first_lines[depth];
    return;
  }
  levels_[0].lines[entry.first_lines[0]].start = scratch_.start;
}

/// Takes a line and its variations, and returns its last token. `ply` counts from the start of move 1.
const Token* Lookahead::add_line(const Token* token, const Token* end, std::size_t depth, std::uint32_t ply,
                                 Entry& entry) {
  Level& level = levels_[depth];
  if (level.written == nullptr) {
    // A window ends with the game that takes it past its tokens.
    constexpr std::size_t room = 2 * window_tokens + window_games + most_lane_plies + 4;
    level.written = std::make_unique_for_overwrite<pgn::Lexeme[]>(room);
  }
  if (level.line_count == level.lines.size()) level.lines.emplace_back();
  const std::size_t index = level.line_count++;
  entry.depth = std::max(entry.depth, depth);

  level.written[level.used++] = pgn::Lexeme::of(Token::move, 0);
  pgn::Lexeme* const written = &level.written[level.used];
  std::size_t count = 0;
  const Token* const first = token;
  for (; token != end; ++token) {
    if (token->kind == Token::move) {
      written[count++] = *token;
    } else if (token->kind == Token::number) {
      if (token->value != (ply + count) / 2 + 1) [[unlikely]]
        break;
    } else if (token->kind > Token::filler && token->kind != Token::result) {
      if (token->kind != Token::open || count == 0 || depth == deepest ||
          levels_[depth + 1].line_count == window_lines)
        break;
      const std::size_t child = levels_[depth + 1].line_count;
      token = add_line(token + 1, end, depth + 1, static_cast<std::uint32_t>(ply + count - 1), entry);
      if (!entry.usable) return token;
      levels_[depth + 1].lines[child].parent = index;
      levels_[depth + 1].lines[child].fork = count - 1;
    }
  }
  const bool ends_well = depth == 0 ? token == end : token != end && token->kind == Token::close;
  entry.usable = ends_well && count <= most_lane_plies;

  Line& line = level.lines[index];
  line.written = {written, count};
  line.end = depth == 0 ? &entry.final : nullptr;
  line.sound = false;
  line.first_token = first;
  level.used += count;
  return token;
}

void Lookahead::set_starts(std::size_t depth) {
  const Line* parent = nullptr;
  chess::Position position = chess::Position::start();
  std::size_t played = 0;
  for (Line& line : std::span(levels_[depth].lines).first(levels_[depth].line_count)) {
    if (const Line* const own = &levels_[depth - 1].lines[line.parent]; own != parent) {
      parent = own;
      position = parent->start;
      played = 0;
    }
    if (!parent->sound || parent->written.empty()) {
      line.written = line.written.first(0);
      continue;
    }
    for (; played < line.fork; ++played) position.play(parent->moves[played]);
    line.start = position;
  }
}

void Lookahead::play_level(Level& level) {
  // A counting sort, by moves.
  const std::span<Line> lines = std::span(level.lines).first(level.line_count);
  std::array<std::uint32_t, most_lane_plies / 2 + 2> places{};
  for (const Line& line : lines) ++places[line.length_in_moves()];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  by_length_.resize(lines.size());
  // Longest first, which leaves the shortest in the vector that is not full.
  for (Line& line : lines) by_length_.rbegin()[places[line.length_in_moves()]++] = &line;
  play_in_lanes(by_length_, spell_, level.memory);
}

}  // namespace pgnkit::replay
