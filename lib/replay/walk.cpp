#include "replay/walk.h"

#include <fmt/core.h>

#include "chess/explain.h"
#include "chess/resolve.h"
#include "chess/wording.h"
#include "replay/routine.h"
#include "replay/text_faults.h"

namespace pgnkit::replay {
namespace {

using chess::Mark;
using chess::Move;
using chess::Position;
using chess::San;
using pgn::Token;

class Walker {
 public:
  Walker(const pgn::Game& game, WalkMemory& memory, const Position& start, FindingsLog& log)
      : game_(game),
        memory_(memory),
        log_(log),
        moves_end_(memory.moves.data()),
        line_{start, start, moves_end_, moves_end_} {
    memory_.outer_lines.clear();
  }

  /// Moves are spelt if there are `plies`.
  void run(Ply* plies) {
    plies_ = {game_.tokens.data(), plies};
    const Token* const end = game_.tokens_end();
    for (const Token* token = game_.tokens.data(); token != end;) {
      if (!line_.stopped) play_routine(token, end);
      if (token != end) handle(*token++);
    }
    close_open_variations();
  }

  const Line& main_line() const { return line_; }
  std::span<const Move> moves() const { return {memory_.moves.data(), moves_end_}; }
  bool whole() const { return whole_; }
  std::size_t deepest() const { return deepest_; }

 private:
  bool in_variation() const { return !memory_.outer_lines.empty(); }

  void report(Finding finding) {
    const Move* const main_end = in_variation() ? variation(0).first_move : moves_end_;
    const auto main_plies = static_cast<std::uint32_t>(main_end - memory_.moves.data());
    const Position& start = in_variation() ? memory_.outer_lines.front().position : line_.position;
    // In a variation, a move has the number that it would have in a game that went that way.
    const std::uint32_t own_plies =
        main_plies + line_.position.plies_since_move_one() - start.plies_since_move_one();
    finding.ply = finding.about_move ? own_plies + 1 : main_plies;
    finding.position = line_.position;
    log_.add(std::move(finding));
  }

  void report_at_move(const Code& code, std::string_view reason, const Token& token, std::string message,
                      std::string remedy = {}) {
    report({&code, reason, span_of(token), std::move(message), std::move(remedy), 0, true});
  }

  const Line& variation(std::size_t depth) const {
    return depth + 1 < memory_.outer_lines.size() ? memory_.outer_lines[depth + 1] : line_;
  }

  /// Or the line's start, if it has no move yet.
  const Position& position_before_last_move() {
    for (; line_.checkpoint_move + 1 < moves_end_; ++line_.checkpoint_move)
      line_.checkpoint.play(*line_.checkpoint_move);
    return line_.checkpoint;
  }

  void stop_line() {
    line_.stopped = true;
    whole_ = false;
  }

  // Moves.

  void play_routine(const Token*& token, const Token* end) {
    const Move* const first = moves_end_;
    if (play_routine_tokens(token, end, line_.position, moves_end_, plies_) == Step::misplayed) {
      line_.position = position_before_last_move();
      if (moves_end_ != line_.first_move) line_.position.play(moves_end_[-1]);
    }
    if (!plies_ || moves_end_ == first) return;
    // Only the last of them can have been mate.
    const Token* last = token - 1;
    while (last->kind != Token::move) --last;
    if (plies_[last].san.mark == Mark::check && chess::is_checkmate(line_.position))
      plies_[last].san.mark = Mark::mate;
  }

  void play_with_care(const Token& token) {
    if (line_.stopped) return;
    if (token.san.form == San::lettered_pawn && knight_fits(token.san)) {
      report(describe_doubtful_pawn_letter(game_, token));
      stop_line();
      return;
    }
    const std::optional<Move> move = chess::resolve(line_.position, token.san);
    if (!move) {
      report_illegal(token);
      stop_line();
      return;
    }
    if (move->kind == Move::null && !in_variation()) {
      report_at_move(codes::null_move, {}, token,
                     fmt::format("{} passes, which is no move", player_name(line_.position.turn())));
    }
    check_marks(token, *move);
    if (plies_) {
      plies_[&token] = {*move, chess::play_as_san(line_.position, *move), true};
    } else {
      line_.position.play(*move);
    }
    *moves_end_++ = *move;
  }

  bool knight_fits(San san) const {
    san.role = chess::knight;
    // A pawn's step carries its own file, which was not written.
    if (san.origin == chess::OriginHint{file_of(san.to), {}}) san.origin = {};
    return !chess::moves_fitting(line_.position, san).empty();
  }

  void report_illegal(const Token& token) {
    chess::Explanation why = chess::explain(line_.position, token.san, moves());
    const bool ambiguous = why.reason == chess::ambiguous_reason && !in_variation();
    const Code& code = in_variation() ? codes::illegal_variation
                       : ambiguous    ? codes::ambiguous_move
                                      : codes::illegal_move;
    if (in_variation() && moves_end_ == line_.first_move &&
        chess::resolve(memory_.outer_lines.back().position, token.san)) {
      why.remedy = "a variation replaces the move before it, but this one answers it";
    }
    report_at_move(code, ambiguous ? "" : why.reason, token, std::move(why.message), std::move(why.remedy));
  }

  void check_marks(const Token& token, Move move) {
    const San written = token.san;
    if (written.mark == Mark::none && written.capture == move.is_capture()) return;
    const San due = chess::to_san(line_.position, move);
    const auto complain = [&](std::string_view reason, std::string_view fact) {
      report_at_move(codes::wrong_mark, reason, token, fmt::format("{} {}", quoted(game_.text(token)), fact),
                     "write " + to_string(due));
    };
    if (written.capture && !due.capture) complain("capture", "captures nothing");
    if (written.mark == Mark::check && due.mark == Mark::none) complain("check", "gives no check");
    if (written.mark == Mark::mate && due.mark != Mark::mate) complain("mate", "is not mate");
  }

  // Everything else.

  void handle(const Token& token) {
    if (token.kind == Token::move) {
      play_with_care(token);
    } else if (token.kind == Token::number) {
      check_number(token);
    } else if (token.kind == Token::open) {
      open_variation(token);
    } else if (token.kind == Token::close) {
      close_variation();
    } else if (token.kind >= Token::stray_text) {
      handle_text_fault(token);
    }
  }

  void check_number(const Token& token) {
    const std::uint32_t due = line_.position.move_number();
    // One warning covers a whole run of numbers that are off by the same amount.
    if (line_.stopped || token.value == due || token.value == due + line_.number_drift) return;
    line_.number_drift = token.value - due;
    report({&codes::wrong_move_number,
            {},
            span_of(token),
            fmt::format("this is move {}, not {}", due, token.value)});
  }

  void open_variation(const Token& token) {
    const bool misplaced = moves_end_ == line_.first_move && !line_.stopped && opens_with_moves(token);
    if (misplaced) {
      report({&codes::syntax, "misplaced-variation", span_of(token),
              "no move stands before this variation for it to replace"});
      whole_ = false;
    }
    const Position& start = position_before_last_move();
    memory_.outer_lines.push_back(line_);
    deepest_ = std::max(deepest_, memory_.outer_lines.size());
    line_.position = start;
    line_.first_move = line_.checkpoint_move = moves_end_;
    line_.opening = &token;
    line_.stopped |= misplaced;
  }

  bool opens_with_moves(const Token& opening) const {
    const Token* const end = game_.tokens_end();
    const Token* token = &opening + 1;
    while (token != end && token->kind > Token::move && token->kind < Token::open) ++token;
    return token != end && token->kind == Token::move;
  }

  void close_variation() {
    moves_end_ = line_.first_move;
    line_ = memory_.outer_lines.back();
    memory_.outer_lines.pop_back();
  }

  void close_open_variations() {
    if (!in_variation()) return;
    const Token& outermost = *variation(0).opening;
    while (in_variation()) close_variation();
    if (!text_lost_)
      report({&codes::syntax, "unclosed-variation", span_of(outermost), "this variation is never closed"});
    stop_line();
  }

  void handle_text_fault(const Token& token) {
    // Once a line has stopped, more unreadable words are most likely of the same cause.
    if (token.kind == Token::unknown && line_.stopped) return;
    report(describe_text_fault(game_, token));
    whole_ &= token.kind < Token::unknown;
    const bool hides_the_rest = token.kind == Token::unclosed_comment || token.kind == Token::too_deep;
    text_lost_ |= hides_the_rest;
    if (hides_the_rest || token.kind == Token::unknown || token.kind == Token::after_result) stop_line();
  }

  const pgn::Game& game_;
  WalkMemory& memory_;
  FindingsLog& log_;
  PlySlots plies_;
  Move* moves_end_;
  Line line_;
  std::size_t deepest_ = 0;
  bool whole_ = true;
  bool text_lost_ = false;
};

}  // namespace

bool walk_moves(const pgn::Game& game, bool spell, WalkMemory& memory, Verdict& verdict, FindingsLog& log) {
  if (memory.moves.size() <= game.tokens.size()) memory.moves.resize(game.tokens.size() + 1);
  Ply* const plies = spell ? verdict.fresh_plies(game).data() : nullptr;
  Walker walker(game, memory, verdict.start, log);
  walker.run(plies);
  verdict.final = walker.main_line().position;
  verdict.moves = walker.moves();
  verdict.whole = walker.whole();
  verdict.variation_depth = walker.deepest();
  if (spell) {
    memory.spellings.resize(verdict.moves.size());
    const Token* token = game.tokens.data();
    for (San& san : memory.spellings) {
      token = game.next_move(token);
      san = plies[token++ - game.tokens.data()].san;
    }
    verdict.spellings = memory.spellings;
  }
  return !walker.main_line().stopped;
}

void report_text_faults(const pgn::Game& game, FindingsLog& log) {
  for (const Token& token : game.tokens) {
    // Other rules have other notation.
    if (token.kind >= Token::stray_text && token.kind != Token::unknown)
      log.add(describe_text_fault(game, token));
  }
}

}  // namespace pgnkit::replay
