#include "pgn/game.h"

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::pgn {

const Token* Game::closing(const Token* opening) const {
  const Token* token = opening;
  for (int depth = 1; depth > 0 && token + 1 != tokens_end();) {
    ++token;
    depth += static_cast<int>(token->kind == Token::open) - static_cast<int>(token->kind == Token::close);
  }
  return token;
}

bool Game::holds_a_move(const Token* opening) const {
  const Token* token = opening + 1;
  for (int depth = 1; depth > 0 && token != tokens_end(); ++token) {
    if (token->kind == Token::move) return true;
    depth += static_cast<int>(token->kind == Token::open) - static_cast<int>(token->kind == Token::close);
  }
  return false;
}

const Tag* Game::find(std::string_view name) const {
  for (const Tag& tag : tags) {
    if (text::equals_in_any_case(tag.name(source), name)) return &tag;
  }
  return nullptr;
}

std::string Game::value(TagName name) const {
  const Tag* const tag = find(name);
  std::string scratch;
  return tag != nullptr ? text::to_utf8(value(*tag, scratch)) : scratch;
}

std::string_view Game::comment_text(const Token& token) const {
  std::string_view inside = text(token);
  if (token.kind != Token::comment) return inside;
  if (inside.front() == '{') inside.remove_suffix(1);
  return inside.substr(1);
}

// The standard has two escapes, \" and \\. Any other backslash is text, as in a Windows path.
std::string_view Game::unescape(std::string_view raw, std::string& scratch) {
  scratch.clear();
  for (std::size_t at = 0; at < raw.size(); ++at) {
    const std::string_view pair = raw.substr(at, 2);
    if (pair == R"(\")" || pair == R"(\\)" || pair == "\r\n") ++at;
    scratch += text::is_line_end(raw[at]) ? ' ' : raw[at];
  }
  return scratch;
}

}  // namespace pgnkit::pgn
