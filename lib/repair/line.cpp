#include "repair/line.h"

#include <utility>

#include "chess/resolve.h"

namespace pgnkit::repair {
namespace {

using pgn::Token;

struct OpenLine {
  Line line;
  chess::Position before_last_move;
  bool holds_fault = false;

  explicit OpenLine(const chess::Position& start) : line{start, {}, {}, start}, before_last_move(start) {}

  void add(const Token& word, bool is_fault) {
    holds_fault |= is_fault;
    const bool goes_on = !holds_fault && line.played.size() == line.words.size();
    line.words.push_back(&word);
    if (const auto move = goes_on ? move_named(line.reached, word) : std::nullopt) {
      before_last_move = line.reached;
      line.reached.play(*move);
      line.played.push_back(*move);
    }
  }
};

}  // namespace

bool is_move_fault(const replay::Finding& finding) {
  namespace codes = replay::codes;
  return finding.about_move &&
         (finding.code == &codes::illegal_move || finding.code == &codes::syntax ||
          finding.code == &codes::ambiguous_move || finding.code == &codes::illegal_variation);
}

std::optional<Line> line_with(const replay::Finding& fault, const pgn::Game& game,
                              const chess::Position& start, Budget& budget) {
  if (!budget.spend(game.tokens.size())) return std::nullopt;
  std::vector<OpenLine> open{OpenLine(start)};
  open.back().line.is_main = true;
  bool numbers_have_dots = false;
  for (const Token& token : game.tokens) {
    OpenLine& current = open.back();
    if (token.kind == Token::open) {
      open.push_back(OpenLine(current.before_last_move));
    } else if (token.kind == Token::close) {
      if (current.holds_fault) break;
      open.pop_back();
    } else if (token.kind == Token::number) {
      // Among numbers with dots, a "54" that is out of step is what a slip made of "e4".
      const bool has_dot = game.source.substr(token.end()).starts_with('.');
      const std::size_t due = (current.line.start.plies_since_move_one() + current.line.words.size()) / 2 + 1;
      const bool stands_alone = (&token == &game.tokens.back() || (&token)[1].offset > token.end());
      if (!has_dot && numbers_have_dots && stands_alone && token.value != due) current.add(token, false);
      numbers_have_dots = has_dot;
    } else if (token.kind == Token::move || token.kind == Token::unknown) {
      current.add(token, token.offset == fault.span.offset);
    }
  }
  if (!open.back().holds_fault) return std::nullopt;
  return std::move(open.back().line);
}

std::optional<chess::Move> move_named(const chess::Position& position, const Token& word) {
  if (word.kind != Token::move) return std::nullopt;
  return chess::resolve(position, word.san);
}

}  // namespace pgnkit::repair
