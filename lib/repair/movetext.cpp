#include <fmt/core.h>

#include "pgn/typography.h"
#include "repair/repairs.h"
#include "text/encoding.h"

namespace pgnkit::repair {
namespace {

using chess::San;
using pgn::Token;

void repair_move(Draft& draft, const Token& token, San due) {
  // The standard has no spelling for a pass.
  if (due.form == San::null) return;
  San with_due_marks = token.san;
  with_due_marks.mark = due.mark;
  with_due_marks.capture = due.capture;
  const bool only_marks =
      draft.game().text(token) == to_string(token.san) && to_string(with_due_marks) == to_string(due);
  if (!only_marks && !draft.wants(Kind::mark)) {
    due.mark = token.san.mark;
    due.capture |= token.san.capture;
  }
  if (const std::string word = to_string(due); word != draft.game().text(token))
    draft.respell(only_marks ? Kind::mark : Kind::spelling, token, word);
}

void repair_nag(Draft& draft, const Token& token) {
  const std::string_view written = draft.game().text(token);
  // The standard allows the six suffixes (8.2.3.8).
  if (written.front() == '$' || written.front() == '!' || written.front() == '?') return;
  draft.respell(Kind::spelling, token,
                fmt::format("{}${}", draft.follows_gap(token.offset) ? "" : " ", token.value));
}

void make_comment(Draft& draft, const Token& token) {
  draft.respell(Kind::spelling, token, fmt::format("{{{}}}", text::to_utf8(draft.game().text(token))));
}

void repair_filler(Draft& draft, const Token& token) {
  const std::string_view written = draft.game().text(token);
  const std::string_view first = pgn::fold(written).plain;
  if (first == "%") return;
  if (written.ends_with("mate")) return make_comment(draft, token);
  // A check sign that stands apart gives way to the one that its move gets.
  draft.remove(first == "+" || first == "#" ? Kind::mark : Kind::spelling, token.offset, token.end());
}

}  // namespace

void repair_moves(Draft& draft, const replay::Verdict& verdict) {
  const pgn::Game& game = draft.game();
  const replay::Ply* ply = verdict.plies(game).data();
  for (const Token& token : game.tokens) {
    if (token.kind == Token::move && !token.is_spelt(ply->san)) repair_move(draft, token, ply->san);
    ++ply;
  }
}

void repair_signs(Draft& draft) {
  for (const Token& token : draft.game().tokens) {
    if (token.kind == Token::nag) repair_nag(draft, token);
    if (token.kind == Token::remark) make_comment(draft, token);
    if (token.kind == Token::filler) repair_filler(draft, token);
  }
}

}  // namespace pgnkit::repair
