// Writes PGN in the layout of the export format (PGN standard, 8.1 and 8.2). It takes UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "pgn/game.h"
#include "text/buffer.h"

namespace pgnkit::pgn {

/// One line. A line end in the value becomes a space.
void write_tag(text::Buffer& out, std::string_view name, std::string_view value);

/// Writes one game's moves, numbering them and filling lines.
class MovetextWriter {
 public:
  /// With a `width` of 0, lines are not broken.
  MovetextWriter(text::Buffer& out, std::size_t width)
      : out_(out), width_(width != 0 ? width : SIZE_MAX), line_start_(out.size()) {}

  void move(std::string_view san, std::uint32_t plies_since_move_one);
  void nag(unsigned number);
  /// Its white space is collapsed already. An empty one is left out.
  void comment(std::string_view words);
  void open_variation();
  void close_variation();
  /// With the empty line that ends a game.
  void finish(GameResult result);

 private:
  /// Starts a word, before which the line may be broken.
  text::Buffer& word();
  void break_line_if_full();

  text::Buffer& out_;
  std::size_t width_;
  std::size_t line_start_;
  std::size_t last_gap_ = 0;
  bool joins_next_ = true;
  bool numbers_next_ = true;
};

}  // namespace pgnkit::pgn
