#include "positions/move_text.h"

#include <algorithm>
#include <utility>

#include "chess/explain.h"
#include "chess/resolve.h"
#include "chess/wording.h"
#include "pgn/spelling.h"
#include "positions/codes.h"
#include "replay/findings_log.h"
#include "text/ascii.h"
#include "text/json.h"

namespace pgnkit::positions {
namespace {

bool is_separator(char character) {
  return text::is_space(character) || character == ',' || character == '"';
}

std::string_view take_word(std::string_view& text) {
  const auto* const begin = std::ranges::find_if_not(text, is_separator);
  const auto* const end = std::find_if(begin, text.end(), is_separator);
  text = {end, text.end()};
  return {begin, end};
}

/// "12...Nf6!?" without its number and signs.
std::string_view bare(std::string_view word) {
  const std::size_t digits = std::ranges::find_if_not(word, text::is_digit) - word.begin();
  if (word.substr(digits).starts_with('.'))
    word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
  while (word.ends_with('!') || word.ends_with('?')) word.remove_suffix(1);
  return word;
}

replay::Finding why_not(const chess::Position& position, std::optional<chess::San> san, std::string_view word,
                        std::span<const chess::Move> history) {
  if (!san) return {&codes::unreadable_move, {}, {}, replay::quoted(word) + " is not a move"};
  if (san->form == chess::San::null) return {&codes::null_move, {}, {}, "a player may not pass"};
  chess::Explanation why = chess::explain(position, *san, history);
  const bool ambiguous = why.reason == chess::ambiguous_reason;
  return {ambiguous ? &codes::ambiguous_move : &codes::illegal_move,
          ambiguous ? "" : why.reason,
          {},
          std::move(why.message),
          std::move(why.remedy)};
}

}  // namespace

MovesReading read_moves(const chess::Position& start, std::string_view text, Series series) {
  MovesReading reading;
  chess::Position position = start;
  const bool is_line = series == Series::line;
  for (std::string_view rest = text; !rest.empty() && reading.findings.size() < replay::most_findings;) {
    const std::string_view word = bare(take_word(rest));
    if (word.empty()) continue;
    const std::optional<chess::San> san = chess::parse_san(word);
    if (!san && is_line && text::trimmed(rest).empty() && pgn::parse_result(word)) break;
    const auto move = san && san->form != chess::San::null ? chess::resolve(position, *san) : std::nullopt;
    if (move) {
      reading.moves.push_back(*move);
      if (is_line) position.play(*move);
      continue;
    }
    const auto history = std::span{reading.moves}.first(is_line ? reading.moves.size() : 0);
    replay::Finding& finding = reading.findings.emplace_back(why_not(position, san, word, history));
    finding.span = {static_cast<std::uint32_t>(word.data() - text.data()),
                    static_cast<std::uint32_t>(word.size())};
    finding.ply = history.size() + 1;
    finding.about_move = true;
    finding.position = position;
    if (is_line) break;
  }
  return reading;
}

std::vector<std::string> to_sans(const chess::Position& start, std::span<const chess::Move> moves,
                                 Series series) {
  std::vector<std::string> sans;
  sans.reserve(moves.size());
  chess::Position position = start;
  for (const chess::Move move : moves) {
    sans.push_back(
        to_string(series == Series::line ? chess::play_as_san(position, move) : chess::to_san(start, move)));
  }
  return sans;
}

std::string numbered(const chess::Position& start, std::span<const chess::Move> line) {
  std::string words;
  std::uint32_t ply = start.plies_since_move_one();
  for (const std::string& san : to_sans(start, line, Series::line)) {
    const bool first = words.empty();
    if (!first) words += ' ';
    if (first || ply % 2 == 0) words += chess::move_label(ply) + ' ';
    words += san;
    ++ply;
  }
  return words;
}

void write_json_list(text::Buffer& out, std::span<const std::string> items) {
  std::string_view separator;
  out << '[';
  for (const std::string& item : items) out << std::exchange(separator, ",") << text::JsonString{item};
  out << ']';
}

}  // namespace pgnkit::positions
