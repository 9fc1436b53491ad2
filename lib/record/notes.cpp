#include "record/notes.h"

namespace pgnkit::record {
namespace {

using pgn::Token;

bool is_comment(const Token& token) { return token.kind == Token::comment || token.kind == Token::remark; }

struct Variation {
  const Token* close;
  bool has_moves;
};

Variation look_through(const Token* open, const Token* end) {
  bool has_moves = false;
  const Token* token = open;
  for (int depth = 0; token != end; ++token) {
    has_moves |= token->kind == Token::move;
    depth += static_cast<int>(token->kind == Token::open) - static_cast<int>(token->kind == Token::close);
    if (depth == 0) break;
  }
  return {token != end ? token : end - 1, has_moves};
}

/// Visits the tokens up to a line's next move. Parentheses around nothing but words are passed over.
template <typename OnToken, typename OnVariation>
const Token* visit_until_move(const pgn::Game& game, const Token* token, OnToken on_token,
                              OnVariation on_variation) {
  const Token* const end = game.tokens.data() + game.tokens.size();
  for (; token != end && token->kind != Token::move && token->kind != Token::close; ++token) {
    if (token->kind != Token::open) {
      on_token(*token);
      continue;
    }
    const Variation variation = look_through(token, end);
    if (variation.has_moves) on_variation(token + 1);
    for (; !variation.has_moves && token != variation.close + 1; ++token) on_token(*token);
    token = variation.close;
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
