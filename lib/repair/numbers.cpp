#include <utility>
#include <vector>

#include "chess/wording.h"
#include "pgn/typography.h"
#include "repair/repairs.h"
#include "text/ascii.h"

namespace pgnkit::repair {
namespace {

using pgn::Token;

/// A number, or the move before which one is missing.
struct Place {
  const Token* token;
  std::uint32_t plies_since_move_one;
};

struct NumberedLine {
  std::uint32_t plies_since_move_one;
  const Token* number = nullptr;     ///< that waits for its move
  std::int64_t drift = 0;            ///< of the last number
  std::vector<Place> in_doubt = {};  ///< since the numbers strayed
};

class Renumberer {
 public:
  Renumberer(Draft& draft, const replay::Verdict& verdict)
      : draft_(draft), game_(draft.game()), line_{verdict.start.plies_since_move_one()} {}

  Numbering run() {
    for (const Token& token : game_.tokens) {
      if (token.kind == Token::number) {
        line_.number = &token;
      } else if (token.kind == Token::move) {
        check(token);
      } else if (token.kind == Token::open) {
        const std::uint32_t plies = line_.plies_since_move_one - 1;
        outer_.push_back(std::exchange(line_, {plies, nullptr, line_.drift}));
      } else if (token.kind == Token::close) {
        line_ = std::move(outer_.back());
        outer_.pop_back();
      }
    }
    return {line_.drift > drift_at_start(), line_.number != nullptr};
  }

 private:
  /// A FEN's move number is often just 1, whatever the moves are numbered from.
  std::int64_t drift_at_start() const {
    if (line_.in_doubt.empty() || game_.find(pgn::TagName::fen) == nullptr) return 0;
    const auto first =
        std::ranges::find_if(game_.tokens, [](const Token& token) { return token.kind <= Token::number; });
    return &*first == line_.in_doubt.front().token ? drift_of(line_.in_doubt.front()) : 0;
  }

  static std::int64_t drift_of(Place number) {
    return std::int64_t{number.token->value} - (number.plies_since_move_one / 2 + 1);
  }

  // A wrong number is a mere slip only if a later one in its line is right again. Otherwise it may be the
  // one trace of moves that were lost or doubled.
  void check(const Token& move) {
    const Token* const number = std::exchange(line_.number, nullptr);
    const Place place{number != nullptr ? number : &move, line_.plies_since_move_one++};
    if (number == nullptr && place.plies_since_move_one % 2 != 0) return;
    if (number != nullptr) line_.drift = drift_of(place);
    if (line_.drift != 0) return line_.in_doubt.push_back(place);
    for (const Place earlier : line_.in_doubt) write_label(earlier);
    line_.in_doubt.clear();
    if (number == nullptr || !is_standard(place, move)) write_label(place);
  }

  bool is_standard(Place place, const Token& move) const {
    const char* const dots = game_.source.data() + place.token->end();
    const bool by_white = place.plies_since_move_one % 2 == 0;
    if (dots[0] != '.' || (!by_white && (dots[1] != '.' || dots[2] != '.'))) return false;
    const std::size_t end = place.token->end() + (by_white ? 1 : 3);
    const bool move_is_next =
        move.offset == end + static_cast<std::size_t>(text::is_space(game_.source[end]));
    return game_.source[place.token->offset] != '0' && (move_is_next || label_end(*place.token) == end);
  }

  /// Past the dots of "12. ..." and the like, or the parenthesis of "12)".
  std::size_t label_end(const Token& number) const {
    const Token& next = (&number)[1];
    std::size_t end = next.kind == Token::filler && game_.text(next) == ")" ? next.end() : number.end();
    for (std::size_t at = end; (at = pgn::skip_blanks_in_line(game_.source, at)) < game_.end; end = at) {
      const pgn::Folded character = pgn::fold(game_.source.substr(at));
      if (!character.plain.starts_with('.')) break;
      at += character.length;
    }
    return end;
  }

  void write_label(Place place) {
    const Token& token = *place.token;
    const std::string label = chess::move_label(place.plies_since_move_one);
    if (token.kind == Token::number) {
      draft_.replace(Kind::number, token.offset, label_end(token), label);
    } else {
      draft_.insert(Kind::number, token.offset, (draft_.follows_gap(token.offset) ? "" : " ") + label + ' ');
    }
  }

  Draft& draft_;
  const pgn::Game& game_;
  NumberedLine line_;
  std::vector<NumberedLine> outer_;
};

}  // namespace

Numbering repair_numbers(Draft& draft, const replay::Verdict& verdict) {
  return Renumberer(draft, verdict).run();
}

}  // namespace pgnkit::repair
