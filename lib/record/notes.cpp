#include "record/notes.h"

#include <algorithm>

namespace pgnkit::record {
namespace {

using pgn::Token;

bool is_comment(const Token& token) { return token.kind == Token::comment || token.kind == Token::remark; }

/// Visits the tokens up to a line's next move. Parentheses around nothing but words are passed over.
template <typename OnToken, typename OnVariation>
const Token* visit_until_move(const pgn::Game& game, const Token* token, OnToken on_token,
                              OnVariation on_variation) {
  const Token* const end = game.tokens_end();
  for (; token != end && token->kind != Token::move && token->kind != Token::close; ++token) {
    if (token->kind != Token::open) {
      on_token(*token);
      continue;
    }
    const Token* const closing = game.closing(token);
    if (game.holds_a_move(token)) {
      on_variation(token + 1);
    } else {
      std::for_each(token, closing + 1, on_token);
    }
    token = closing;
  }
  return token;
}

}  // namespace

const Token* Notes::read_line_start(const pgn::Game& game, const Token* first) {
  clear();
  const auto note = [&](const Token& token) {
    if (token.kind == Token::nag) nags.push_back(static_cast<std::uint8_t>(token.value));
    if (!is_comment(token)) return;
    pgn::collapse_white_space(game.comment_text(token), before.draft());
    before.finish();
  };
  return visit_until_move(game, first, note, [](const Token* /*misplaced*/) {});
}

const Token* Notes::read_after(const pgn::Game& game, const Token* move, chess::Color mover) {
  if (const PlainSequel sequel = read_plain_sequel(game.source, move, game.tokens_end());
      sequel.tokens != 0) {
    if (sequel.comment.has_clock()) measures.clock_ms = sequel.comment.clock_ms;
    if (sequel.comment.has_eval()) measures.eval_millipawns = sequel.comment.eval_millipawns;
    is_at_most_a_clock = nags.empty() && !sequel.comment.has_eval();
    return move + sequel.tokens;
  }
  const auto note = [&](const Token& token) {
    if (token.kind == Token::nag) nags.push_back(static_cast<std::uint8_t>(token.value));
    if (!is_comment(token)) return;
    CommentList& list = variations.empty() ? comments : after;
    pgn::take_commands(game.comment_text(token), measures, list.draft());
    list.finish();
  };
  const Token* const next =
      visit_until_move(game, move + 1, note, [&](const Token* first) { variations.push_back(first); });
  for (std::size_t i = 0; i < comments.size(); ++i) pgn::read_engine_note(comments[i], mover, measures);
  return next;
}

}  // namespace pgnkit::record
