// Cuts a stream of PGN between games, in bounded memory. pgn/boundary.h has the rule.
#pragma once

#include <cstddef>
#include <string_view>

#include "batch/chunk.h"
#include "pgn/piece_letters.h"

namespace pgnkit::archive {

class GameCutter final : public batch::Cutter {
 public:
  explicit GameCutter(const pgn::PieceLetters& letters) : letters_(letters) {}

  Cut cut(std::string_view pending, bool at_end) override;
  void start_at_seam() override { recognised_ = has_game_ = true; }

 private:
  static constexpr std::size_t first_reading = std::size_t{1} << 19;

  Cut choose(std::string_view pending, bool at_end);
  Cut skip_oversized(std::string_view pending, bool at_end);
  std::size_t cut_at_anchor(std::string_view pending);
  std::size_t cut_by_reading(std::string_view pending);

  const pgn::PieceLetters& letters_;
  bool recognised_ = false;
  bool has_game_ = false;  // a game is known to start before `searched_`
  bool overflowing_ = false;
  std::size_t searched_ = 0;  // no anchor to cut at lies before this
  std::size_t next_reading_ = first_reading;
};

}  // namespace pgnkit::archive
