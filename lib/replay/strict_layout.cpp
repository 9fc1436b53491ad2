// A file's layout is usually the same throughout, so each kind is reported once a game.
#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "replay/strict.h"
#include "text/ascii.h"
#include "text/encoding.h"
#include "text/lines.h"

namespace pgnkit::replay {
namespace {

using pgn::Token;

class OnceLog {
 public:
  explicit OnceLog(FindingsLog& log) : log_(log) {}

  void add(const Code& code, std::string_view reason, std::size_t offset, std::size_t length,
           std::string_view message) {
    if (std::ranges::find(seen_, reason) != seen_.end()) return;
    seen_.push_back(reason);
    log_.add({&code,
              reason,
              {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)},
              std::string(message)});
  }

 private:
  FindingsLog& log_;
  std::vector<std::string_view> seen_;
};

class GapChecker {
 public:
  GapChecker(const pgn::Game& game, FindingsLog& log) : game_(game), log_(log), at_(game.begin) {}

  /// The gap up to `offset` must be just so many line ends. Goes on from `resume`.
  void expect_line_ends(std::size_t count, std::size_t offset, std::size_t resume, std::string_view rule) {
    const std::string gap = gap_until(offset);
    if (gap.find_first_not_of('\n') != std::string::npos) add_space(offset);
    if (static_cast<std::size_t>(std::ranges::count(gap, '\n')) != count) {
      log_.add(codes::strict_spacing, "blank-line", std::max<std::size_t>(at_, game_.begin + 1) - 1, 1, rule);
    }
    at_ = resume;
  }

  void expect_separator(const Token& previous, const Token& token) {
    const std::string gap = gap_until(token.offset);
    // The standard leaves the layout of comments and parentheses open.
    const auto is_loose = [](const Token& of) {
      return of.kind >= Token::comment && of.kind <= Token::close;
    };
    const bool may_touch = is_loose(previous) || is_loose(token) ||
                           !game_.text(token).starts_with('$') == (token.kind == Token::nag);
    if (std::ranges::count(gap, '\n') > 1) {
      log_.add(codes::strict_spacing, "blank-line", at_ - 1, 1, "the moves have no empty line among them");
    } else if (gap == "\n") {
      if (!is_loose(previous) && !is_loose(token)) check_line_is_full(token);
    } else if (gap != " " && !(gap.empty() && may_touch)) {
      add_space(token.offset);
    }
    at_ = token.end();
  }

  void check_line_lengths(std::size_t from) {
    for (std::size_t line = from; line < at_;) {
      const std::size_t end = text::line_end(game_.source.substr(0, at_), line);
      if (text::count_characters(game_.source.substr(line, end - line)) > pgn::export_width) {
        log_.add(codes::strict_line_length, "long", line, end - line,
                 "a line of moves has at most 79 characters");
      }
      line = end + 1;
    }
  }

 private:
  /// Without what has a code of its own: a move number's dots, byte order marks and the kind of line end.
  std::string gap_until(std::size_t offset) const {
    std::string_view raw = game_.source.substr(at_, offset - std::min(at_, offset));
    if (at_ > game_.begin && text::is_digit(game_.source[at_ - 1]))
      raw.remove_prefix(raw.find_last_of('.') + 1);
    text::skip(raw, text::byte_order_mark);
    std::string gap;
    for (std::size_t at = 0; at < raw.size(); ++at) {
      if (raw.substr(at, 2) != "\r\n") gap += raw[at] == '\r' ? '\n' : raw[at];
    }
    return gap;
  }

  void add_space(std::size_t offset) {
    log_.add(codes::strict_spacing, "space", at_, offset - at_,
             "one space stands between tokens, and none at either end of a line");
  }

  void check_line_is_full(const Token& next) {
    const std::size_t end = text::line_end(game_.source, at_);
    const std::size_t start =
        text::line_start(game_.source.substr(game_.begin), end - game_.begin) + game_.begin;
    const std::size_t word = game_.source.substr(next.offset, pgn::export_width).find_first_of(" \r\n");
    if (word != std::string_view::npos && end - start + 1 + word <= pgn::export_width) {
      log_.add(codes::strict_line_length, "short", next.offset, word, "this would fit on the line before");
    }
  }

  const pgn::Game& game_;
  OnceLog log_;
  std::size_t at_;
};

}  // namespace

void check_export_characters(const pgn::Game& game, FindingsLog& log) {
  OnceLog once(log);
  for (std::size_t at = game.begin; at < game.end;) {
    const text::Character character = text::first_character(game.source.substr(at, game.end - at));
    const auto byte = static_cast<unsigned char>(game.source[at]);
    if (character.utf8 == text::byte_order_mark) {
      once.add(codes::strict_encoding, "byte-order-mark", at, character.length,
               "the standard has no byte order mark");
    } else if (character.length > 1) {
      once.add(codes::strict_encoding, "utf-8", at, character.length,
               "this is UTF-8, and the standard's encoding is Latin-1");
    } else if (byte == '\r') {
      once.add(codes::strict_line_end, {}, at, 0, "lines end with LF alone");
    } else if ((byte < ' ' && byte != '\n') || (byte >= 0x7F && byte < 0xA0)) {
      once.add(codes::strict_encoding, "control", at, 1,
               fmt::format("the byte 0x{:02X} is no character of the export format", byte));
    }
    at += character.length;
  }
}

void check_export_layout(const pgn::Game& game, FindingsLog& log) {
  // Text that has a finding of its own makes the gaps around it meaningless.
  const std::uint32_t tags_end = game.tags.empty() ? 0 : game.tags.back().end;
  if (std::ranges::any_of(game.tokens, [](const Token& token) { return token.kind >= Token::stray_text; }))
    return;
  if (!game.tokens.empty() && game.tokens.front().offset < tags_end) {
    log.add({&codes::strict_annotation, "extra-text", span_of(game.tokens.front()),
             "nothing stands before or among the tags"});
    return;
  }

  GapChecker gaps(game, log);
  for (const pgn::Tag& tag : game.tags) {
    gaps.expect_line_ends(&tag == game.tags.data() ? 0 : 1, tag.offset, tag.end,
                          "tags stand one a line, with no empty line");
  }
  for (const Token& token : game.tokens) {
    if (&token == game.tokens.data()) {
      gaps.expect_line_ends(game.tags.empty() ? 0 : 2, token.offset, token.end(),
                            "one empty line follows the tags");
    } else {
      gaps.expect_separator((&token)[-1], token);
    }
  }
  if (!game.tokens.empty()) gaps.check_line_lengths(game.tokens.front().offset);
  gaps.expect_line_ends(2, game.end, game.end, "one empty line follows the game");
}

}  // namespace pgnkit::replay
