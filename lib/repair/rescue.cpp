#include "repair/rescue.h"

#include <fmt/core.h>

#include "repair/ambiguity.h"
#include "repair/typo.h"
#include "text/encoding.h"

namespace pgnkit::repair {
namespace {

using pgn::Token;

/// More than two slips make another move, and no typo.
constexpr int dearest_guess = 3 * slip - 1;

}  // namespace

Rescue::Rescue(const pgn::Game& game)
    : tokens_(game.tokens.begin(), game.tokens.end()), game_(game), budget_(game) {
  game_.tokens = tokens_;
  if (game.marker != nullptr) game_.marker = &tokens_[game.marker - game.tokens.data()];
}

const replay::Verdict& Rescue::run(replay::Replayer& replayer, Kinds kinds) {
  // Mending a line brings the variations after its fault into view.
  for (;;) {
    const replay::Verdict& verdict = replayer.replay(game_);
    bool mended = false;
    for (const replay::Finding& finding : verdict.findings) {
      const auto line =
          is_move_fault(finding) ? line_with(finding, game_, verdict.start, budget_) : std::nullopt;
      if (!line) continue;
      const bool ambiguous = finding.code == &replay::codes::ambiguous_move || finding.reason == "ambiguous";
      mended |= (ambiguous && kinds.has(Kind::ambiguity) && settle(*line)) ||
                (kinds.has(Kind::guess) && guess(*line));
    }
    if (!mended) return verdict;
  }
}

bool Rescue::settle(const Line& line) {
  const std::vector<Choice> way = only_way_through(line, budget_);
  for (const Choice& choice : way) rewrite(Kind::ambiguity, *choice.word, choice.san, {});
  return !way.empty();
}

bool Rescue::guess(const Line& line) {
  const std::vector<Suggestion> suggestions = suggest(game_, line, budget_);
  if (suggestions.empty()) return false;
  const Suggestion& best = suggestions.front();
  // A move that nobody wrote down is not made up.
  if (best.action == Suggestion::insert || best.cost > dearest_guess) return false;
  has_guessed_ = true;

  if (best.action == Suggestion::replace) {
    std::string comment = "{guessed; the score has " + text::to_utf8(game_.text(*best.word));
    if (suggestions.size() > 1 && suggestions[1].cost - best.cost < slip / 2)
      comment += "; also possible: " + describe(game_, suggestions[1]);
    rewrite(Kind::guess, *best.word, best.san, comment + "}");
    return true;
  }
  const std::string_view cause = best.action == Suggestion::remove
                                     ? "guessed to be one move too many"
                                     : "guessed to be the board's result signal";
  comment_out(*best.word, cause);
  if (best.last_word != best.word) comment_out(*best.last_word, cause);
  if (line.is_main) plies_removed_ += best.last_word != best.word ? 2 : 1;
  return true;
}

void Rescue::rewrite(Kind kind, const Token& word, chess::San san, const std::string& comment) {
  Token& token = own(word);
  token = {pgn::Lexeme::of(Token::move, token.length), token.offset};
  token.san = san;
  edits_.push_back({kind, token.offset, token.length, to_string(san)});
  if (comment.empty()) return;
  // A suffix such as "!" stays on its move.
  const Token* const next = &token != &tokens_.back() ? &token + 1 : nullptr;
  const bool has_suffix = next != nullptr && next->kind == Token::nag && next->offset == token.end();
  if (has_suffix) {
    edits_.push_back({kind, next->end(), 0, " " + comment});
  } else {
    edits_.back().text += " " + comment;
  }
}

void Rescue::comment_out(const Token& word, std::string_view cause) {
  Token* first = &own(word);
  Token* last = first;
  if (first != tokens_.data() && first[-1].kind == Token::number) --first;
  while (last != &tokens_.back() && last[1].kind == Token::nag) ++last;
  const std::string_view written = game_.source.substr(first->offset, last->end() - first->offset);
  edits_.push_back({Kind::guess, first->offset, static_cast<std::uint32_t>(written.size()),
                    fmt::format("{{{}: {}}}", cause, text::to_utf8(written))});
  for (Token* token = first; token <= last; ++token)
    *token = {pgn::Lexeme::of(Token::comment, token->length), token->offset};
}

}  // namespace pgnkit::repair
