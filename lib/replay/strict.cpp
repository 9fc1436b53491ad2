#include "replay/strict.h"

#include <vector>

#include <fmt/core.h>

#include "chess/wording.h"

namespace pgnkit::replay {
namespace {

using pgn::Token;

/// Checks how each token is spelt, and that move numbers stand just where they should.
class TokenChecker {
 public:
  TokenChecker(const pgn::Game& game, const Verdict& verdict, FindingsLog& log)
      : game_(game), verdict_(verdict), log_(log), plies_{verdict.start.plies_since_move_one()} {}

  void check(const Token& token) {
    const std::string_view text = game_.text(token);
    switch (token.kind) {
      case Token::move: check_move(token); break;
      case Token::number:
        if (number_ != nullptr)
          add(codes::strict_move_number, "needless", *number_, "no move follows this number");
        number_ = &token;
        break;
      case Token::nag:
        if (const std::string due = fmt::format("${}", token.value); text != due) {
          add(codes::strict_annotation, "sign", token, quoted(text) + " is not a NAG", "write " + due);
        }
        interruption_ = interruption_ == Interruption::none ? Interruption::by_nag : interruption_;
        break;
      case Token::remark:
      case Token::filler:
        add(codes::strict_annotation, "extra-text", token, quoted(text) + " is not part of the format");
        break;
      case Token::open:
        plies_.push_back(plies_.back() - 1);
        interruption_ = Interruption::by_text;
        break;
      case Token::close:
        if ((&token)[-1].kind == Token::open)
          add(codes::strict_annotation, "empty-variation", token, "the variation is empty");
        plies_.pop_back();
        interruption_ = Interruption::by_text;
        break;
      case Token::comment: interruption_ = Interruption::by_text; break;
      case Token::result:
        if (text != name(token.game_result)) {
          add(codes::strict_result, "spelling", token, quoted(text) + " is not a standard result",
              fmt::format("write {}", name(token.game_result)));
        }
        break;
      default: break;
    }
  }

  void finish() {
    if (number_ != nullptr)
      add(codes::strict_move_number, "needless", *number_, "no move follows this number");
    if (game_.marker != nullptr) return;
    const Span last = !game_.tokens.empty() ? span_of(game_.tokens.back()) : span_of(game_.tags.back());
    log_.add({&codes::strict_result, "missing", last, "no result closes the game", {}, main_plies()});
  }

 private:
  // Writers differ on whether a NAG alone calls for Black's number again, so both pass.
  enum class Interruption : std::uint8_t { none, by_nag, by_text };

  std::uint32_t main_plies() const { return plies_.front() - verdict_.start.plies_since_move_one(); }

  void add(const Code& code, std::string_view reason, const Token& token, std::string message,
           std::string remedy = {}) {
    log_.add({&code, reason, span_of(token), std::move(message), std::move(remedy), main_plies()});
  }

  void check_move(const Token& token) {
    const Ply& ply = verdict_.plies(game_)[&token - game_.tokens.data()];
    if (ply.played) {
      check_number(token);
      const std::string due = to_string(ply.san);
      if (ply.move.kind == chess::Move::null) {
        add(codes::strict_san, "null-move", token, "the standard has no null move");
      } else if (game_.text(token) != due) {
        add(codes::strict_san, "spelling", token, quoted(game_.text(token)) + " is not standard SAN",
            "write " + due);
      }
    }
    ++plies_.back();
    number_ = nullptr;
    interruption_ = Interruption::none;
  }

  void check_number(const Token& move) {
    const bool by_white = plies_.back() % 2 == 0;
    const std::string due = chess::move_label(plies_.back());
    if (number_ == nullptr) {
      if (by_white || interruption_ == Interruption::by_text) {
        add(codes::strict_move_number, "missing", move, "this move has no number",
            "put " + due + " before it");
      }
    } else if (!by_white && interruption_ == Interruption::none) {
      add(codes::strict_move_number, "needless", *number_, "Black's move needs no number here");
    } else if (const std::string_view rest =
                   game_.source.substr(number_->end(), move.offset - number_->end());
               rest.substr(0, rest.find_last_of('.') + 1) != (by_white ? "." : "...") ||
               game_.text(*number_).starts_with('0')) {
      add(codes::strict_move_number, "spelling", *number_, "the number is not in the standard's form",
          "write " + due);
    }
  }

  const pgn::Game& game_;
  const Verdict& verdict_;
  FindingsLog& log_;
  std::vector<std::uint32_t> plies_;  // since move one, for each open line
  const Token* number_ = nullptr;
  Interruption interruption_ = Interruption::by_text;
};

}  // namespace

void check_export_format(const pgn::Game& game, const Verdict& verdict, FindingsLog& log) {
  check_export_characters(game, log);
  check_export_tags(game, verdict, log);
  check_export_layout(game, log);
  TokenChecker checker(game, verdict, log);
  for (const Token& token : game.tokens) checker.check(token);
  checker.finish();
}

}  // namespace pgnkit::replay
