#include "replay/text_faults.h"

#include <fmt/core.h>

#include "chess/wording.h"
#include "pgn/piece_letters.h"
#include "pgn/spelling.h"
#include "pgn/typography.h"
#include "replay/findings_log.h"
#include "text/encoding.h"

namespace pgnkit::replay {
namespace {

/// The languages in which the word has a piece letter, in front or as a promotion.
std::vector<std::string> languages_of(std::string_view word) {
  if (!pgn::resembles_move(word)) return {};
  if (const auto english = chess::parse_san_prefix(word); english && english->san.role != chess::pawn)
    return {};
  const std::size_t sign = word.find('=');
  const bool pawn_move = chess::is_file_letter(word.front());
  const std::size_t promotion = sign != std::string_view::npos ? sign + 1 : word.find_last_of("18") + 1;
  return pgn::PieceLetters::languages_using(word.substr(pawn_move ? promotion : 0));
}

Finding describe_unknown(const pgn::Game& game, const pgn::Token& token) {
  const std::string_view word = game.text(token);
  Finding finding{&codes::syntax, "unknown-token", span_of(token), quoted(word) + " is not a move"};
  finding.about_move = true;
  if (const auto languages = languages_of(word); !languages.empty()) {
    finding.reason = "foreign-piece";
    finding.message += " in English notation";
    finding.remedy = "try --piece-letters " + chess::listed(languages, "or");
  } else if (word == "N") {
    finding.message = "'N' stands alone, and may be a knight's letter or the sign for a novelty";
    finding.remedy = "join it to its square, or write $146";
  } else if (word.find('@') != std::string_view::npos && game.find(pgn::TagName::variant) == nullptr) {
    finding.remedy = "if this is crazyhouse, add a Variant tag";
  } else if (word.size() <= 6 && pgn::skip_blanks(game.source.substr(0, game.end), token.end()) == game.end) {
    finding.reason = "cut-off-move";
    finding.message = "the game breaks off at " + quoted(word);
  }
  return finding;
}

}  // namespace

Finding describe_text_fault(const pgn::Game& game, const pgn::Token& token) {
  const Span span = span_of(token);
  const Span first_byte{token.offset, 1};
  switch (token.kind) {
    case pgn::Token::stray_text:
      if (game.text(token).find('\0') != std::string_view::npos) {
        return {&codes::syntax, "binary-data", span,
                "NUL bytes stand here, as in a damaged file or in UTF-16 text that was joined on"};
      }
      return {&codes::stray_text, {}, span, "this text is not part of any game"};
    case pgn::Token::doubtful_comment:
      if (game.text(token) == ";")
        return {&codes::stray_text,
                {},
                span,
                "this ';' turns the rest of its line into a comment, moves and all"};
      return {&codes::brace_in_comment,
              {},
              span,
              "'{' stands inside a comment, so a lost '}' may have hidden moves"};
    case pgn::Token::unclosed_comment:
      return {&codes::syntax, "unclosed-comment", first_byte, "this comment is never closed"};
    case pgn::Token::stray_brace: return {&codes::syntax, "stray-brace", span, "this '}' closes no comment"};
    case pgn::Token::stray_close:
      return {&codes::syntax, "stray-parenthesis", span, "this ')' closes no variation"};
    case pgn::Token::broken_tag: return {&codes::syntax, "cut-off-tag", span, "this tag is never closed"};
    case pgn::Token::after_result:
      return {&codes::syntax, "moves-after-result", span, "moves go on after the result"};
    case pgn::Token::too_deep:
      return {&codes::limit_exceeded, "variation-depth", span,
              fmt::format("variations are nested more than {} deep", pgn::max_variation_depth)};
    default: return describe_unknown(game, token);
  }
}

Finding describe_doubtful_pawn_letter(const pgn::Game& game, const pgn::Token& token) {
  Finding finding{&codes::syntax, "foreign-piece", span_of(token),
                  quoted(game.text(token)) + " may be a pawn's move or, in Dutch, a knight's",
                  "try --piece-letters nl, or PNBRQK for pawns"};
  finding.about_move = true;
  return finding;
}

}  // namespace pgnkit::replay
