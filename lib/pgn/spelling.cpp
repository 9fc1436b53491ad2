#include "pgn/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "chess/resolve.h"
#include "pgn/typography.h"
#include "text/ascii.h"

namespace pgnkit::pgn {
namespace {

using text::is_alphanumeric;
using text::is_digit;
using text::skip;

struct Sign {
  std::string_view spelling;
  Lexeme::Kind kind;
  std::uint8_t nag = 0;
};

// Where one spelling begins another, the longer comes first. Numbers above 139 are those in common use.
constexpr Lexeme::Kind nag = Lexeme::nag;
constexpr int first_prefix_nag = 140;  // such as "better is", which stands before its move
constexpr std::array signs = std::to_array<Sign>({
    {"!!", nag, 3},
    {"??", nag, 4},
    {"!?", nag, 5},
    {"?!", nag, 6},
    {"!", nag, 1},
    {"?", nag, 2},
    {"+--", nag, 20},
    {"++--", nag, 20},
    {"--++", nag, 21},
    {"--+", nag, 21},
    {"-++", nag, 21},
    {"+/-", nag, 16},
    {"-/+", nag, 17},
    {"+-", nag, 18},
    {"-+", nag, 19},
    {"+/=", nag, 14},
    {"+=", nag, 14},
    {"=/+", nag, 15},
    {"=+", nag, 15},
    {"=/∞", nag, 44},
    {"=∞", nag, 44},
    {"=/~", nag, 44},
    {"~/=", nag, 44},
    {"~=", nag, 44},
    {"=", nag, 10},
    {"~", nag, 13},
    {"∞", nag, 13},
    {"□", nag, 7},
    {"⩲", nag, 14},
    {"⩱", nag, 15},
    {"±", nag, 16},
    {"∓", nag, 17},
    {"⨀", nag, 22},
    {"⊙", nag, 22},
    {"○", nag, 26},
    {"⟳", nag, 32},
    {"↻", nag, 32},
    {"↑", nag, 36},
    {"→", nag, 40},
    {"->", nag, 40},
    {"⯹", nag, 44},
    {"⇆", nag, 132},
    {"⇄", nag, 132},
    {"<=>", nag, 132},
    {"⊕", nag, 138},
    {"⨁", nag, 138},
    {"∆", nag, 140},
    {"Δ", nag, 140},
    {"∇", nag, 141},
    {"⌓", nag, 142},
    {"≥", nag, 142},
    {">=", nag, 142},
    {"≤", nag, 143},
    {"<=", nag, 143},
    {"RR", nag, 145},
    {"TN", nag, 146},
    {"N", nag, 146},
    {"D", nag, 201},
    {"(=)", Lexeme::remark},
    {"e.p.", Lexeme::filler},
    {"e.p", Lexeme::filler},
    {"ep", Lexeme::filler},
    {"(e.p.)", Lexeme::filler},
    {"(ep)", Lexeme::filler},
    {"mate", Lexeme::filler},
    {"ch", Lexeme::filler},
    {"checkmate", Lexeme::filler},
    {"++", Lexeme::filler},
    {"+", Lexeme::filler},
    {"#", Lexeme::filler},
    {",", Lexeme::filler},
    {"...", Lexeme::filler},
});

/// The start of some text in plain characters, with the way back to the original's offsets.
class PlainWord {
 public:
  PlainWord(std::string_view text, const PieceLetters& letters) {
    // A result may have spaces in it, as in "1 - 0". Everything else ends at the first one.
    bool may_be_result = false;
    bool after_figurine = false;
    for (std::size_t at = 0; at < text.size() && size_ < longest && !text::is_line_end(text[at]);) {
      Folded next{text.substr(at, 1), 1};
      if (!is_alphanumeric(text[at])) next = fold(text.substr(at));
      if (const auto piece = letters.is_english() ? std::nullopt : letters.match(text.substr(at))) {
        next = {piece->english, piece->length};
      }
      if (at == 0) may_be_result = next.plain == "0" || next.plain == "1" || next.plain == "1/2";
      const bool blank = next.plain == " ";
      if (blank && after_figurine) next.plain = "";
      if (blank && !after_figurine && !may_be_result) break;
      may_be_result &= blank || next.plain.find_first_not_of("0125/-:.,O") == std::string_view::npos;
      // "♘ f3" is one move, but a figurine after a square is a promotion and ends one.
      after_figurine = (next.figurine && at == 0) || (after_figurine && next.plain.empty() && !blank);
      at += next.length;
      for (const char character : next.plain) {
        characters_[size_++] = character;
        ends_[size_] = at;
      }
    }
  }

  std::string_view text() const { return {characters_.data(), size_}; }
  std::size_t original_length(std::size_t plain_length) const { return ends_[plain_length]; }

 private:
  static constexpr std::size_t longest = 24;

  std::array<char, longest + 4> characters_;
  std::array<std::size_t, longest + 5> ends_;
  std::size_t size_ = 0;
};

bool goes_on(std::string_view rest) { return !rest.empty() && is_alphanumeric(rest.front()); }

// The matchers below give lengths in the plain text.

std::optional<Lexeme> match_result(std::string_view text) {
  const auto half_points = [](std::string_view& rest) {
    if (skip(rest, "1/2") || skip(rest, "0.5") || skip(rest, "0,5")) return 1;
    return skip(rest, "1") ? 2 : skip(rest, "0") || skip(rest, "O") ? 0 : -9;
  };
  const auto found = [&](GameResult result, std::string_view rest) {
    Lexeme lexeme = Lexeme::of(Lexeme::result, text.size() - rest.size());
    lexeme.game_result = result;
    return goes_on(rest) || rest.starts_with('/') ? std::nullopt : std::optional{lexeme};
  };
  std::string_view rest = text;
  if (skip(rest, "*")) return found(GameResult::unknown, rest);
  const int white = half_points(rest);
  if (white < 0) return std::nullopt;
  const std::string_view after_white = rest;
  skip(rest, " ");
  if (!skip(rest, "--") && !skip(rest, "-") && !skip(rest, ":")) {
    return text.starts_with("1/2") ? found(GameResult::draw, after_white) : std::nullopt;
  }
  skip(rest, " ");
  if (white + half_points(rest) != 2) return std::nullopt;
  return found(white == 2   ? GameResult::white_wins
               : white == 0 ? GameResult::black_wins
                            : GameResult::draw,
               rest);
}

std::optional<Lexeme> match_sign(std::string_view text) {
  if (text.empty()) return std::nullopt;
  for (const Sign& sign : signs) {
    if (sign.spelling.front() != text.front() || !text.starts_with(sign.spelling)) continue;
    if (is_alphanumeric(sign.spelling.back()) && goes_on(text.substr(sign.spelling.size()))) continue;
    // A figurine that an editor could not save turns into "?" or "□", and must not leave a pawn's move
    // behind.
    const std::string_view rest = text.substr(sign.spelling.size());
    const bool leads_move = !rest.empty() && (chess::is_file_letter(rest.front()) || rest.front() == 'x');
    if (sign.kind == nag && sign.nag < first_prefix_nag && leads_move) return std::nullopt;
    return Lexeme::of(sign.kind, sign.spelling.size(), sign.nag);
  }
  return std::nullopt;
}

std::optional<Lexeme> match_move(std::string_view text) {
  auto prefix = chess::parse_san_prefix(text);
  if (!prefix || text.starts_with("--+")) return std::nullopt;
  const std::size_t last = prefix->length - 1;
  // In "Qh6+-" the plus belongs to the evaluation.
  if (const auto sign = text[last] == '+' ? match_sign(text.substr(last)) : std::nullopt;
      sign && sign->kind == nag) {
    prefix = chess::parse_san_prefix(text.substr(0, last));
  } else if (const std::string_view rest = text.substr(last + 1);
             is_alphanumeric(text[last]) && goes_on(rest)) {
    if (!match_sign(rest)) return std::nullopt;
  }
  Lexeme lexeme = Lexeme::of(Lexeme::move, prefix->length);
  lexeme.san = prefix->san;
  lexeme.routine = chess::is_routine(prefix->san);
  return lexeme;
}

std::optional<Lexeme> match_number(std::string_view text) {
  std::string_view digits = text;
  // Markdown and shells leave a backslash before the dollar.
  const bool is_nag = skip(digits, "$") || skip(digits, "\\$");
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || (is_nag && value > 255)) return std::nullopt;
  const auto length = static_cast<std::size_t>(end - text.data());
  const std::string_view rest = text.substr(length);
  if (!is_nag && (rest == "-" || rest == ":" || rest.starts_with("- ") || rest.starts_with(": "))) {
    return Lexeme::of(Lexeme::number, length + 1, value);
  }
  // "1/" and "2-0" are broken results, and not numbers.
  if (!is_nag && !rest.starts_with("--") && (rest.starts_with('-') || rest.starts_with('/')))
    return std::nullopt;
  return Lexeme::of(is_nag ? Lexeme::nag : Lexeme::number, length, value);
}

/// "N f3" may be a knight's move, or a novelty sign before a pawn's move.
bool is_detached_knight(std::string_view text) {
  if (!text.starts_with('N')) return false;
  const std::size_t next = skip_blanks(text, text.starts_with("N.") ? 2 : 1);
  const auto move = next > 1 ? chess::parse_san_prefix(text.substr(next, 8)) : std::nullopt;
  return move && move->san.role == chess::pawn && (!move->san.capture || text[next] == 'x');
}

}  // namespace

std::optional<Lexeme> read_standard_result(std::string_view text) {
  if (text.size() < 2 || text[0] > '1') return std::nullopt;
  const GameResult result = text[0] == '*'   ? GameResult::unknown
                            : text[1] == '/' ? GameResult::draw
                            : text[0] == '1' ? GameResult::white_wins
                                             : GameResult::black_wins;
  std::string_view rest = text;
  if (!skip(rest, name(result)) || rest.empty() || !text::is_space(rest.front())) return std::nullopt;
  Lexeme lexeme = Lexeme::of(Lexeme::result, name(result).size());
  lexeme.game_result = result;
  return lexeme;
}

Lexeme read_word(std::string_view text, const PieceLetters& letters) {
  // These are common, and the cache of words cannot hold them.
  if (text.starts_with("1.")) return Lexeme::of(Lexeme::number, 1, 1);
  if (const auto result = read_standard_result(text)) return *result;
  if (text.starts_with(ellipsis)) return Lexeme::of(Lexeme::filler, ellipsis.size());

  const PlainWord word(text, letters);
  for (const auto matcher : {match_result, match_move, match_number, match_sign}) {
    std::optional<Lexeme> lexeme = matcher(word.text());
    if (!lexeme) continue;
    // A figurine or a foreign letter is never the sign "N" or "D".
    const bool is_letter_sign = lexeme->kind == nag && text::is_letter(word.text().front());
    if (is_letter_sign && (word.text().front() != text.front() || is_detached_knight(text))) break;
    lexeme->length = word.original_length(lexeme->length) & 0xFFFFFF;
    lexeme->canonical =
        lexeme->kind == Lexeme::move && text.substr(0, lexeme->length) == to_string(lexeme->san);
    return *lexeme;
  }
  return Lexeme::of(Lexeme::unknown, std::max<std::size_t>(first_word(text).size(), 1));
}

bool stands_alone(const Lexeme& word, std::string_view spelling) {
  // 0 and 1 may begin a result, and 1 a new game. "5-" is a number only before a space.
  return word.kind == Lexeme::move ||
         (word.kind == Lexeme::number && word.value > 1 && is_digit(spelling.back())) ||
         (word.kind == Lexeme::nag && !text::is_letter(spelling.front()));
}

std::optional<Lexeme> read_result_in_parentheses(std::string_view text) {
  // Every variation comes this way, and most show at once that they open with a number.
  if (text.size() < 4 || text[2] == '.' || is_alphanumeric(text[2])) return std::nullopt;
  Lexeme word = read_word(text.substr(1), {});
  if (word.kind != Lexeme::result || !text.substr(1 + word.length).starts_with(')')) return std::nullopt;
  word.length += 2;
  return word;
}

std::optional<GameResult> parse_any_result(std::string_view text) {
  text = text::trimmed(text);
  if (text.empty()) return std::nullopt;
  const Lexeme word = read_word(text, {});
  return word.kind == Lexeme::result && word.length == text.size() ? std::optional{word.game_result}
                                                                   : std::nullopt;
}

bool is_forfeit(std::string_view result) {
  constexpr std::array<std::string_view, 16> forfeits{"0-0", "0:0",   "+/-",   "-/+",  "-/-", "+:-",
                                                      "-:+", "-:-",   "+-",    "-+",   "--",  "+--",
                                                      "--+", "1F-0F", "0F-1F", "0F-0F"};
  return std::ranges::find(forfeits, result) != forfeits.end();
}

bool resembles_move(std::string_view word) {
  if (word.starts_with("O-O") || word.starts_with("0-0") || word == "--") return true;
  for (std::size_t at = 0; at < 6 && at + 1 < word.size(); ++at) {
    const bool square = chess::is_file_letter(word[at]) && chess::is_rank_digit(word[at + 1]);
    if (square && (at + 2 == word.size() || !is_digit(word[at + 2]))) return true;
  }
  return chess::parse_san(word).has_value();
}

std::string_view first_word(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && !text::is_among<'{', '}', '(', ')', ';'>(text[length])) {
    const Folded next = fold(text.substr(length));
    if (next.plain == " ") break;
    length += next.length;
  }
  return text.substr(0, length);
}

}  // namespace pgnkit::pgn
