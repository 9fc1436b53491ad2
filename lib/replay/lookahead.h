// Plays games before they are asked for, many at a time in the lanes of a vector. It does so only while
// most games are asked for, and keeps only those whose moves earn no finding.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "pgn/game.h"
#include "replay/lanes.h"
#include "replay/policy.h"
#include "replay/verdict.h"

namespace pgnkit::replay {

class Lookahead {
 public:
  explicit Lookahead(bool spell) : spell_(spell) {}

  /// Some of these games will be asked for, in order. They last until the next call.
  void expect(std::span<const pgn::Game> games);

  /// Sets all that `read_variant`, `read_start_position` and `walk_moves` do, or else returns false.
  bool recall(const pgn::Game& game, const Policy& policy, Verdict& verdict);

 private:
  static constexpr std::size_t deepest = 8;

  /// The main line or a variation.
  struct Line : LaneLine {
    const pgn::Token* first_token = nullptr;
    std::size_t parent = 0;  ///< in the level above
    std::size_t fork = 0;    ///< how many of the parent's moves come before it
  };

  /// The lines at one depth of variation, which can be played once those above them have been.
  struct Level {
    std::vector<Line> lines;  // only grows, so that positions are not built anew
    std::size_t line_count = 0;
    // Left uninitialised, so that only the pages in use take memory.
    std::unique_ptr<pgn::Lexeme[]> written;  // each line's moves, after a word of zeros
    std::size_t used = 0;
    LaneMemory memory;
  };

  struct Entry {
    bool usable = false;
    chess::Variant variant = chess::Variant::standard;
    chess::Position final = chess::Position::start();
    std::size_t depth = 0;
    std::array<std::uint32_t, deepest + 1> first_lines{};  ///< at each level
  };

  void play_window(std::size_t first, const Policy& policy);
  void enter(const pgn::Game& game, const Policy& policy, Entry& entry);
  const pgn::Token* add_line(const pgn::Token* token, const pgn::Token* end, std::size_t depth,
                             std::uint32_t ply, Entry& entry);
  void set_starts(std::size_t depth);
  void play_level(Level& level);
  std::span<const Line> lines_of(std::size_t entry, std::size_t depth) const;

  bool spell_;
  std::span<const pgn::Game> games_;
  std::size_t next_ = 0;  // the game after the last one asked for
  int demand_ = 0;        // rises with each game asked for, and falls with each one passed over

  std::size_t window_begin_ = 0;
  std::size_t window_size_ = 0;
  std::vector<Entry> entries_;  // one more than the window has games
  Verdict scratch_;
  std::array<Level, deepest + 1> levels_;
  std::vector<LaneLine*> by_length_;
};

}  // namespace pgnkit::replay
