// One game's text, taken apart but not replayed. It borrows from its reader and the reader's text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "pgn/tag.h"
#include "pgn/token.h"

namespace pgnkit::pgn {

inline constexpr std::size_t max_game_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_variation_depth = 1000;
/// After this many unreadable tokens a game keeps no more, so that junk takes no memory.
inline constexpr std::size_t most_faults = 1000;
/// The longest line of moves in the export format.
inline constexpr std::size_t export_width = 79;

struct Game {
  std::string_view source;  ///< all that the reader was given; every offset is into this

  /// The games' [begin, end) tile the source: what stands between two games goes with the earlier one.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t start = 0;  ///< of the first tag, or else the first move

  std::span<const Tag> tags;
  std::span<const Token> tokens;
  const Token* marker = nullptr;  ///< the result that closes the game
  bool oversized = false;         ///< past `max_game_bytes`: it has no tokens, and only its first tags
  bool outlined = false;          ///< its moves were left out, as `Detail::outline` allows

  std::uint32_t known_tags = 0;  ///< the `bit` of each name present
  std::uint32_t repeated_tags = 0;
  std::array<std::uint32_t, known_tag_count + 1> tag_index{};

  std::string_view text() const { return source.substr(begin, end - begin); }
  std::string_view text(const Token& token) const { return {source.data() + token.offset, token.length}; }

  const Token* tokens_end() const { return tokens.data() + tokens.size(); }
  /// The token that closes a variation, or else the last one.
  const Token* closing(const Token* opening) const;
  /// Parentheses around nothing but words are no variation.
  bool holds_a_move(const Token* opening) const;
  /// A line's first move at or after one of its tokens, or else the token that closes it, or `tokens_end`.
  const Token* next_move(const Token* from) const {
    for (; from != tokens_end() && from->kind != Token::move && from->kind != Token::close; ++from) {
      if (from->kind == Token::open) from = closing(from);
    }
    return from;
  }

  /// The first tag of that name.
  const Tag* find(TagName name) const {
    return (known_tags & bit(name)) != 0 ? &tags[tag_index[static_cast<std::size_t>(name)]] : nullptr;
  }
  /// The first tag of that name, in any case.
  const Tag* find(std::string_view name) const;

  /// As written, which is enough for values such as numbers and dates. Empty without the tag.
  std::string_view raw_value(TagName name) const {
    const Tag* const tag = find(name);
    return tag != nullptr ? tag->raw_value(source) : std::string_view{};
  }

  /// Unescaped, but not decoded. The result may borrow from `scratch`.
  std::string_view value(const Tag& tag, std::string& scratch) const {
    return tag.verbatim ? tag.raw_value(source) : unescape(tag.raw_value(source), scratch);
  }
  /// Unescaped and in UTF-8. Empty without the tag.
  std::string value(TagName name) const;

  /// What a comment or remark says, without its delimiters.
  std::string_view comment_text(const Token& token) const;

 private:
  static std::string_view unescape(std::string_view raw, std::string& scratch);
};

}  // namespace pgnkit::pgn
