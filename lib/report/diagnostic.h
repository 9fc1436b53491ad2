// A finding as a compiler would show it:
//
//   club.pgn:9:24: error[ambiguous-move]: the knight on b1 and the knight on f3 can both reach d2
//     game 7, Ana – Ben, Spring Open, at 3. Nd2
//     9 | 1. d4 d5 2. Nf3 Nf6 3. Nd2 e6
//       |                        ^^^ write Nbd2 or Nfd2
//
// No control character from the input gets through.
#pragma once

#include <cstddef>
#include <string_view>

#include "replay/finding.h"
#include "text/buffer.h"
#include "text/lines.h"

namespace pgnkit::report {

/// Terminal escapes, or nothing at all.
struct Palette {
  std::string_view bold, red, yellow, green, cyan, plain;

  static Palette colored() {
    return {"\x1B[1m", "\x1B[1;31m", "\x1B[1;33m", "\x1B[1;32m", "\x1B[36m", "\x1B[0m"};
  }
};

struct Style {
  Palette palette;
  bool board = false;  ///< draw the finding's position
};

struct Whereabouts {
  std::string_view source;  ///< the file's name
  text::Place place;
  std::string_view text;     ///< the record that holds the finding
  std::size_t text_offset;   ///< of `text`, as the finding's span counts
  std::string_view context;  ///< a line that says which record it is; may be empty
};

void write_diagnostic(text::Buffer& out, const replay::Finding& finding, const Whereabouts& where,
                      const Style& style);

/// "club.pgn:9:24: " or "club.pgn: byte 5120: ", in bold.
void write_location(text::Buffer& out, std::string_view source, text::Place place, const Palette& palette);

}  // namespace pgnkit::report
