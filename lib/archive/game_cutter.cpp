#include "archive/game_cutter.h"

#include <algorithm>

#include <fmt/core.h>

#include "archive/recognise.h"
#include "pgn/boundary.h"
#include "pgn/reader.h"

namespace pgnkit::archive {
namespace {

/// How far the reader may look ahead, and a candidate back.
constexpr std::size_t context = pgn::anchor_lookahead + 8192;
constexpr std::size_t most_pending = pgn::max_game_bytes + 2 * context;

/// CRLF is one line end, so it stays in one chunk.
std::size_t outside_line_end(std::string_view text, std::size_t at) {
  return at > 0 && text[at - 1] == '\r' && text[at] == '\n' ? at + 1 : at;
}

}  // namespace

GameCutter::Cut GameCutter::cut(std::string_view pending, bool at_end) {
  if (!recognised_) {
    if (pending.size() < head_bytes && !at_end) return {};
    refuse_other_formats(pending.substr(0, head_bytes));
    recognised_ = true;
  }
  const Cut chosen = choose(pending, at_end);
  if (chosen.size != 0) {
    has_game_ = true;
    searched_ -= std::min(searched_, chosen.size);
    next_reading_ = first_reading;
  }
  return chosen;
}

GameCutter::Cut GameCutter::choose(std::string_view pending, bool at_end) {
  if (overflowing_) return skip_oversized(pending, at_end);
  if (at_end) return {pending.size()};
  if (const std::size_t anchor = cut_at_anchor(pending)) return {anchor};
  return {pending.size() >= next_reading_ ? cut_by_reading(pending) : 0};
}

GameCutter::Cut GameCutter::skip_oversized(std::string_view pending, bool at_end) {
  pgn::AnchorFinder anchors(pending);
  const std::size_t decided = at_end ? pending.size() : anchors.decided_until();
  if (const auto anchor = anchors.first(searched_, decided)) {
    overflowing_ = false;
    return *anchor != 0 ? Cut{*anchor, true} : choose(pending, at_end);
  }
  searched_ = std::max(searched_, decided);
  if (at_end) return {pending.size(), true};
  return {searched_ > 2 * context ? outside_line_end(pending, searched_ - context) : 0, true};
}

std::size_t GameCutter::cut_at_anchor(std::string_view pending) {
  pgn::AnchorFinder anchors(pending);
  const std::size_t decided = anchors.decided_until();
  if (!has_game_) {
    // A title above the first game must share its chunk, so the first anchor is no place to cut.
    const auto first = anchors.first(searched_, decided);
    has_game_ = first.has_value();
    searched_ = first ? pending.find_first_of("[1", *first) + 1 : std::max(searched_, decided);
  }
  const std::size_t anchor = anchors.last(searched_, decided).value_or(0);
  searched_ = std::max(searched_, decided);
  return anchor;
}

// Without anchors only the reader can tell where games start. It costs a second, serial reading.
std::size_t GameCutter::cut_by_reading(std::string_view pending) {
  next_reading_ = std::min(2 * pending.size(), most_pending);
  pgn::Lexicon lexicon{letters_, {}};
  pgn::Reader reader(pgn::Detail::moves);
  const std::span<const pgn::Game> games = reader.read(pending, lexicon);
  const auto unsure = std::ranges::upper_bound(games, pending.size() - context, {}, &pgn::Game::begin);
  if (unsure - games.begin() > 1) return unsure[-1].begin;
  if (pending.size() < most_pending) return 0;

  if (games.empty())
    throw batch::Refusal(
        fmt::format("this is not PGN: its first {} MiB hold no game", pgn::max_game_bytes >> 20));
  overflowing_ = true;
  return outside_line_end(pending, pgn::max_game_bytes + 1);
}

}  // namespace pgnkit::archive
