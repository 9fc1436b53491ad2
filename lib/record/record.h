// One game of an archive: where it stands, its text, and its verdict, which is worked out only if
// someone asks for it.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "pgn/game.h"
#include "replay/replayer.h"
#include "text/lines.h"

namespace pgnkit::record {

/// Where a run of games comes from.
struct Origin {
  std::string_view source;        ///< in UTF-8
  std::uint64_t byte_offset = 0;  ///< of the text that the games were read from
  std::uint64_t games_before = 0;
  text::Place place;
  bool translated = false;  ///< the text was made from another format, so every place in it is `place`
  bool numbered = true;     ///< games and lines were counted from the start of the source
};

/// A cursor over games that were read from one text. For one thread.
class Record {
 public:
  explicit Record(replay::Options options = {}) : replayer_(std::move(options)) {}

  /// Naming the text's `games` makes it quicker to replay most of them.
  void begin_text(const Origin& origin, std::string_view text, std::span<const pgn::Game> games = {}) {
    replayer_.expect(games);
    origin_ = origin;
    index_ = origin.games_before;
    at_game_ = {text, origin.place};
  }

  /// Moves on to the text's next game, and forgets all about the last one.
  void next(const pgn::Game& game) {
    game_ = &game;
    verdict_ = nullptr;
    ++index_;
    within_offset_ = no_offset;
    if (!kept_.empty()) kept_.clear();
  }

  const pgn::Game& game() const { return *game_; }
  const replay::Verdict& verdict() {
    return verdict_ != nullptr ? *verdict_ : *(verdict_ = &replayer_.replay(*game_));
  }

  std::string_view source() const { return origin_.source; }
  /// From 1, within the source. A shard may not know it.
  std::optional<std::uint64_t> index() const {
    return origin_.numbered ? std::optional{index_} : std::nullopt;
  }
  std::uint64_t byte_offset() const { return origin_.byte_offset + (origin_.translated ? 0 : game_->start); }

  /// Of a byte of this game. Cheapest in rising order.
  text::Place place_of(std::uint32_t offset);

  /// Gives a text a home until the next game.
  std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
  /// A tag's value, unescaped and in UTF-8, until the next game.
  std::string_view text_of(const pgn::Tag& tag);

 private:
  static constexpr std::uint32_t no_offset = ~std::uint32_t{0};

  replay::Replayer replayer_;
  Origin origin_;
  const pgn::Game* game_ = nullptr;
  const replay::Verdict* verdict_ = nullptr;
  std::uint64_t index_ = 0;
  text::Locator at_game_;
  text::Locator within_;
  std::uint32_t within_offset_ = no_offset;
  std::deque<std::string> kept_;
};

}  // namespace pgnkit::record
