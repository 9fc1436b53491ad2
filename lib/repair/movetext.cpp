#include <array>
#include <bit>

#include <fmt/core.h>

#include "chess/cpu.h"
#include "pgn/typography.h"
#include "pgn/word_cache.h"
#include "repair/repairs.h"
#include "text/encoding.h"

namespace pgnkit::repair {
namespace {

using chess::San;
using pgn::Token;

/// Whether a token is spelt just as `san` is. Nearly every move is, so the spellings are remembered.
class Spellings {
 public:
  bool fits(const pgn::Game& game, const Token& token, San san) {
    if (token.length > pgn::WordCache::longest_word) return false;
    const auto code = std::bit_cast<std::uint32_t>(san);
    const std::uint64_t mask = (std::uint64_t{1} << 8 * token.length) - 1;
    const std::uint64_t word = pgn::WordCache::key(game.source.data() + token.offset, mask);
    Entry& entry = entries_[(code * 0x9E3779B1) >> (32 - slot_bits)];
    if (entry.code == code && entry.word == word) [[likely]]
      return true;
    if (game.text(token) != to_string(san)) return false;
    entry = {word, code};
    return true;
  }

 private:
  struct Entry {
    std::uint64_t word;
    std::uint32_t code;
  };

  static constexpr int slot_bits = 12;
  std::array<Entry, 1U << slot_bits> entries_{};
};

thread_local Spellings spellings;

// A piece's move that was understood without an origin needs none, and only the last move can mate.
PGNKIT_HOT bool main_line_is_standard(const pgn::Game& game, const replay::Verdict& verdict,
                                      Spellings& known) {
  chess::Position position = verdict.start;
  const chess::Move* move = verdict.moves.data();
  chess::Mark last_mark = chess::Mark::none;
  for (const Token& token : game.tokens) {
    if (token.kind != Token::move) continue;
    const San san = token.san;
    const chess::OriginHint usual_origin =
        move->role == chess::pawn ? chess::OriginHint{file_of(move->from), {}} : chess::OriginHint{};
    if ((san.origin != usual_origin) | (san.role != move->role) | (san.form == San::lettered_pawn))
        [[unlikely]] {
      if (san != chess::to_san(position, *move)) return false;
    }
    position.play(*move);
    const bool signs_fit = (san.capture == move->is_capture()) & (last_mark != chess::Mark::mate) &
                           ((san.mark != chess::Mark::none) == position.in_check());
    if (!signs_fit || !known.fits(game, token, san)) return false;
    last_mark = san.mark;
    ++move;
  }
  return (last_mark == chess::Mark::mate) == (verdict.ending == chess::Ending::checkmate);
}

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

bool moves_are_standard(const pgn::Game& game, const replay::Verdict& verdict) {
  return main_line_is_standard(game, verdict, spellings);
}

void repair_moves(Draft& draft, const replay::Verdict& verdict) {
  const pgn::Game& game = draft.game();
  const replay::Ply* ply = verdict.plies.data();
  for (const Token& token : game.tokens) {
    if (token.kind == Token::move && !spellings.fits(game, token, ply->san))
      repair_move(draft, token, ply->san);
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
