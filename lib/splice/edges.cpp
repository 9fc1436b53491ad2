#include "splice/edges.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "pgn/boundary.h"
#include "pgn/reader.h"
#include "pgn/spelling.h"
#include "pgn/tag_syntax.h"
#include "pgn/typography.h"
#include "text/ascii.h"

namespace pgnkit::splice {
namespace {

constexpr std::uint8_t set_of(std::initializer_list<Head> heads) {
  unsigned set = 0;
  for (const Head head : heads) set |= 1U << static_cast<unsigned>(head);
  return static_cast<std::uint8_t>(set);
}

constexpr std::uint8_t with_tags = set_of({Head::event_tag, Head::another_tag});
constexpr std::uint8_t after_result = with_tags | set_of({Head::title, Head::first_move, Head::other_moves});

/// Asks the boundary rule itself.
std::uint8_t candidates_after(std::string_view text) {
  constexpr std::size_t last_lines = 4096;
  const std::string before =
      std::string(text.substr(text.size() - std::min(text.size(), last_lines))) + "\n\n";
  const auto is_candidate = [&](const char* line) {
    return pgn::is_candidate(pgn::PaddedText(before + line).view(), before.size());
  };
  return (is_candidate("[Event \"?\"]\n") ? with_tags : 0) |
         (is_candidate("1. e4\n") ? set_of({Head::first_move}) : 0);
}

std::ptrdiff_t count(const pgn::Game& game, pgn::Token::Kind kind) {
  return std::ranges::count_if(game.tokens, [kind](const pgn::Token& token) { return token.kind == kind; });
}

std::uint8_t followers_without_result(const pgn::Game& game, Tail tail) {
  if (const std::ptrdiff_t moves = count(game, pgn::Token::move); moves != 0) {
    const bool numbering_may_restart =
        moves >= (tail.line_ends == 2 ? 1 : 2) && tail.kind != Tail::Kind::open_variation;
    return with_tags | (numbering_may_restart ? set_of({Head::first_move}) : 0);
  }
  // Tags alone are ended by a second Event, unless a blank line among them seems the better place.
  const auto follows_blank_line = [&](const pgn::Tag& tag) {
    const auto line = pgn::indented_from(game.source, tag.offset);
    return tag.offset != game.start && line && pgn::follows_blank_line(game.source, *line);
  };
  const bool event_ends_it = game.tokens.empty() && game.find(pgn::TagName::event) != nullptr &&
                             std::ranges::none_of(game.tags, follows_blank_line);
  return event_ends_it ? set_of({Head::event_tag}) : 0;
}

}  // namespace

Head head_of(const pgn::Game& game) {
  const bool has_preamble =
      game.start != game.begin && pgn::skip_blanks(game.source, game.begin) != game.start;
  if (!game.tags.empty()) {
    const pgn::Tag& first = game.tags.front();
    const bool quoted =
        game.source[first.value_offset - 1] == '"' || pgn::opens_quoted_tag(game.source, first.offset);
    if (has_preamble || first.offset != game.start || !quoted) return Head::title;
    return first.known == pgn::TagName::event ? Head::event_tag : Head::another_tag;
  }
  const auto move = pgn::numbered_move_at(game.source, game.start);
  if (!move) return pgn::indented_from(game.source, game.start) ? Head::other_moves : Head::later_move;
  if (move->number != 1 || move->by_black) return Head::later_move;
  return has_preamble ? Head::other_moves : Head::first_move;
}

Tail tail_of(std::string_view text, Tail::Kind kind) {
  Tail tail{.kind = kind, .followers = after_result};
  if (tail.needs_anchor()) tail.followers = candidates_after(text);
  // An LF behind a last CR would only complete that line end.
  tail.crlf = text.ends_with('\r');
  for (; !text.empty() && text::is_space(text.back()) && tail.line_ends < 2; text.remove_suffix(1)) {
    if (text.ends_with("\r\n")) {
      tail.crlf = true;
    } else if (text::is_line_end(text.back())) {
      ++tail.line_ends;
    }
  }
  if (tail.line_ends == 0) tail.crlf = text.find("\r\n") != std::string_view::npos;
  return tail;
}

Tail tail_of(const pgn::Game& game) {
  if (game.oversized) return tail_of(game.text(), Tail::Kind::unread);
  if (!game.tokens.empty() && game.tokens.back().kind == pgn::Token::unclosed_comment)
    return tail_of(game.text(), Tail::Kind::open_comment);
  if (game.marker != nullptr && pgn::is_forfeit(game.text(*game.marker))) {
    Tail tail = tail_of(game.text(), Tail::Kind::forfeit);
    tail.followers = followers_without_result(game, tail) | with_tags | set_of({Head::title});
    return tail;
  }
  if (game.marker != nullptr) {
    const bool is_last = text::trimmed(game.text().substr(game.marker->end() - game.begin)).empty();
    return tail_of(game.text(), is_last ? Tail::Kind::result : Tail::Kind::note);
  }
  const bool in_variation = count(game, pgn::Token::open) > count(game, pgn::Token::close);
  Tail tail = tail_of(game.text(), in_variation ? Tail::Kind::open_variation : Tail::Kind::no_result);
  tail.followers = followers_without_result(game, tail);
  return tail;
}

}  // namespace pgnkit::splice
