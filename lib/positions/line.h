// The verdict on one line of FEN or EPD.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "chess/epd.h"
#include "positions/codes.h"
#include "positions/move_text.h"
#include "replay/policy.h"

namespace pgnkit::positions {

/// In bytes. The standard asks readers for 1,024.
inline constexpr std::size_t longest_line = std::size_t{64} * 1024;

struct Rules {
  chess::Variant variant = chess::Variant::standard;
  bool strict = false;
  replay::Policy policy{codes::all};
};

/// False for a blank line and a `#` comment.
bool holds_position(std::string_view line);

/// How the operands of `opcode` follow one another, if they are moves.
std::optional<Series> series_of(std::string_view opcode);

/// Borrows the line.
class Line {
 public:
  /// `text` has no line end. Blanks, a byte order mark, quotes or a PGN tag may surround the position.
  Line(std::string_view text, const Rules& rules);

  std::string_view text() const { return text_; }
  bool too_long() const { return text_.size() > longest_line; }
  /// The FEN's fields as written.
  std::string_view fen() const { return content_.substr(0, epd_.fen.length); }
  const chess::EpdReading& epd() const { return epd_; }
  /// Whenever it can be played from, reachable or not.
  const std::optional<chess::Position>& position() const { return epd_.fen.reading.position; }

  /// In the order of the text, which their spans are in.
  const std::vector<replay::Finding>& findings() const { return findings_; }
  bool valid() const {
    return std::ranges::find(findings_, replay::Severity::error, &replay::Finding::severity) ==
           findings_.end();
  }

 private:
  std::string_view text_;
  std::string_view content_;
  chess::EpdReading epd_;
  std::vector<replay::Finding> findings_;
};

}  // namespace pgnkit::positions
