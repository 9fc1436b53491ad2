#include "archive/seams.h"

#include <algorithm>

#include "pgn/boundary.h"
#include "text/lines.h"

namespace pgnkit::archive {
namespace {

/// Several times the length of an engine's game with a line of analysis at every move.
constexpr std::size_t look_back = std::size_t{1} << 20;

std::optional<std::size_t> find_game_seam(std::string_view text, std::size_t begin, std::size_t end) {
  pgn::AnchorFinder anchors(text);
  while (const std::optional<std::size_t> line = anchors.first(begin, end)) {
    const std::size_t at = text.find_first_of("[1", *line);
    // Whole lines only, and the same ones wherever the text happens to start.
    const std::size_t context = text::line_end(text, at - std::min(at, look_back));
    if (context < *line && pgn::AnchorFinder(text.substr(context)).first(0, *line - context)) return line;
    begin = at + 1;
  }
  return std::nullopt;
}

std::optional<std::size_t> find_line_seam(std::string_view text, std::size_t begin, std::size_t end) {
  const std::size_t line_end = text.substr(0, end).find('\n', begin);
  if (line_end == std::string_view::npos) return std::nullopt;
  return line_end + 1;
}

}  // namespace

batch::Seams game_seams() { return {look_back, 2 * pgn::anchor_lookahead, find_game_seam}; }

batch::Seams line_seams() { return {0, 0, find_line_seam}; }

}  // namespace pgnkit::archive
