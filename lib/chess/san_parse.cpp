#include <cstdlib>

#include "chess/san.h"

namespace pgnkit::chess {
namespace {

constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char lowered(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }

class SanParser {
 public:
  explicit SanParser(std::string_view text) : text_(text) {}

  std::optional<SanPrefix> parse() {
    if (null_move()) return SanPrefix{san_, at_};
    if (!attempt(&SanParser::castling) && !attempt(&SanParser::pawn_move) &&
        !attempt(&SanParser::piece_move)) {
      return std::nullopt;
    }
    if (skip(":")) san_.capture = true;
    // "++" is a double check to some and mate to others. Either way it is a check.
    if (skip("++") || skip("+")) san_.mark = Mark::check;
    if (skip("#")) san_.mark = Mark::mate;
    return SanPrefix{san_, at_};
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  bool skip(std::string_view expected) {
    const bool found = text_.substr(at_).starts_with(expected);
    if (found) at_ += expected.size();
    return found;
  }

  bool attempt(bool (SanParser::*form)()) {
    at_ = 0;
    san_ = {};
    return (this->*form)();
  }

  bool null_move() {
    san_.form = San::null;
    return skip("--") || skip("Z0") || skip("0000") || skip("@@@@");
  }

  bool castling() {
    const auto circle = [&] { return skip("O") || skip("0") || skip("o"); };
    const auto further_circle = [&] {
      const std::size_t before = at_;
      // Bare zeros would be a number.
      const bool found = (skip("--") || skip("-") || peek() != '0') && circle();
      if (!found) at_ = before;
      return found;
    };
    if (!circle() || !further_circle()) return false;
    san_.form = San::castling;
    san_.role = king;
    san_.to = further_circle() ? c1 : g1;
    return true;
  }

  bool target() {
    if (!is_file_letter(lowered(peek())) || !is_rank_digit(peek(1))) return false;
    san_.to = square_at(lowered(peek()) - 'a', peek(1) - '1');
    at_ += 2;
    return true;
  }

  /// [file][rank][x or -]square, trying the longest origin first.
  bool squares() {
    const std::size_t start = at_;
    const char first = peek();
    const char second = peek(1);
    const auto rest_after = [&](std::size_t length, std::optional<int> file, std::optional<int> rank) {
      at_ = start + length;
      skip("-");
      san_.capture = skip("x") || skip("X") || skip(":");
      san_.origin = {file, rank};
      return target();
    };
    // A capital is a file only in a whole square: "Dd4" and "Cf3" are other languages' pieces.
    if (is_file_letter(lowered(first)) && is_rank_digit(second) &&
        rest_after(2, lowered(first) - 'a', second - '1')) {
      const bool foreign_piece = is_upper(first) && !is_upper(text_[at_ - 2]);
      return !foreign_piece;
    }
    if (is_file_letter(first) && rest_after(1, first - 'a', {})) return true;
    if (is_rank_digit(first) && rest_after(1, {}, first - '1')) return true;
    return rest_after(0, {}, {});
  }

  void promotion() {
    const std::size_t before = at_;
    const bool bracketed = skip("(");
    const bool has_sign = !bracketed && (skip("=") || skip("/"));
    const Role role = role_of_letter(peek());
    // Without a sign, only a letter that ends the word on a last rank is a promotion: not so in "e4Nf6".
    const bool fits =
        bracketed ? peek(1) == ')' : has_sign || (back_ranks.contains(san_.to) && !is_letter(peek(1)));
    if (role == no_role || !fits) {
      at_ = before;
      return;
    }
    san_.promotion = role;
    at_ += bracketed ? 2 : 1;
  }

  bool pawn_move() {
    if (skip("P")) san_.form = San::lettered_pawn;
    if (peek() == '-' || !squares()) return false;
    const OriginHint origin = san_.origin;
    if (origin.has_rank() && !origin.has_file()) return false;
    if (origin.has_file() && !origin.has_rank()) {
      // "bb5" and "bxe5" can only be a bishop's moves, and "dd4" is no pawn's.
      const int files_crossed = std::abs(origin.file() - file_of(san_.to));
      if (files_crossed == 0 || (files_crossed > 1 && origin.file() == 1)) return false;
    }
    if (!origin.has_file() && !san_.capture) san_.origin = {file_of(san_.to), {}};
    san_.role = origin.has_rank() && san_.form == San::plain ? no_role : pawn;
    promotion();
    return true;
  }

  bool piece_move() {
    san_.role = role_of_letter(peek());
    ++at_;
    return san_.role > pawn && squares();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  San san_{};
};

}  // namespace

std::optional<SanPrefix> parse_san_prefix(std::string_view text) { return SanParser(text).parse(); }

std::optional<San> parse_san(std::string_view text) {
  const auto prefix = parse_san_prefix(text);
  return prefix && prefix->length == text.size() ? std::optional{prefix->san} : std::nullopt;
}

}  // namespace pgnkit::chess
