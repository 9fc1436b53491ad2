#include "dedupe/main_line.h"

#include <algorithm>
#include <array>

#include "chess/fen.h"
#include "pgn/tag_values.h"
#include "text/ascii.h"

namespace pgnkit::dedupe {
namespace {

using pgn::Token;

/// Visits the tokens outside variations, for as long as `visit` returns true.
template <typename Visit>
void walk_main_line(const pgn::Game& game, Visit visit) {
  std::size_t depth = 0;
  for (const Token& token : game.tokens) {
    depth += static_cast<std::size_t>(token.kind == Token::open);
    if (depth == 0 && !visit(token)) return;
    depth -= static_cast<std::size_t>(token.kind == Token::close);
  }
}

/// Every spelling of a move names the same target, but for castling: O-O, e8g8 and e8h8.
constexpr auto target_codes = [] {
  std::array<std::uint8_t, 64> codes{};
  for (std::uint8_t square = 0; square < 64; ++square)
    codes[square] = square >= 8 && square < 56 ? square : 1;
  return codes;
}();

std::string replayed_start(const chess::Position& start) {
  // Writers disagree on the counters, and Chess960 from the usual start is the same game.
  const auto epd_of = [](const chess::Position& position) {
    std::array<char, chess::fen_room> room{};
    return std::string(room.data(), chess::write_epd(room.data(), position));
  };
  static const std::string usual = epd_of(chess::Position::start());
  std::string epd = epd_of(start);
  return epd == usual ? std::string() : epd;
}

std::string replayed_moves(std::span<const chess::Move> moves) {
  std::string bytes(2 * moves.size(), '\0');
  char* out = bytes.data();
  for (const chess::Move move : moves) {
    const unsigned promotion = move.kind == chess::Move::promoting ? move.promotion + 1U : 0U;
    const unsigned code = move.from + 64U * move.to + 4096U * promotion;
    *out++ = static_cast<char>(code);
    *out++ = static_cast<char>(code >> 8);
  }
  return bytes;
}

std::string written_start(const pgn::Game& game) {
  const std::string_view variant = game.raw_value(pgn::TagName::variant);
  std::string start(pgn::parse_variant(variant) ? "" : variant);
  std::ranges::transform(start, start.begin(), text::lowered);
  return start.append(text::trimmed(game.raw_value(pgn::TagName::fen)));
}

std::string written_moves(const pgn::Game& game) {
  std::string words;
  walk_main_line(game, [&](const Token& token) {
    if (token.kind != Token::move && token.kind != Token::unknown) return true;
    const std::string word = token.kind == Token::move ? to_string(token.san) : std::string(game.text(token));
    words.append(word, 0, word.find_last_not_of("+#!?") + 1).push_back(' ');
    return true;
  });
  return words;
}

/// Everything after the last tag and each broken tag, with one space after each word.
std::string all_words(const pgn::Game& game) {
  std::uint32_t from = game.tags.empty() ? game.start : game.tags.back().end;
  for (const Token& token : game.tokens) {
    if (token.kind == Token::broken_tag) from = std::min(from, token.offset);
  }
  std::string words;
  for (const char byte : text::trimmed(game.source.substr(from, game.end - from))) {
    if (!text::is_space(byte) || words.back() != ' ') words += text::is_space(byte) ? ' ' : byte;
  }
  return words + ' ';
}

}  // namespace

std::uint64_t rough_key(const pgn::Game& game, Prefixes prefixes) {
  std::size_t plies = prefixes == Prefixes::match ? least_prefix_plies : game.tokens.size();
  std::uint64_t key = 0;
  walk_main_line(game, [&](const Token& token) {
    if (token.kind != Token::move) return true;
    key = (key + target_codes[token.san.to % 64]) * 0x9E3779B97F4A7C15;
    key ^= key >> 32;
    return --plies != 0;
  });
  return key;
}

MainLine main_line_of(const pgn::Game& game, const replay::Verdict& verdict) {
  std::uint32_t plies = 0;
  bool unreadable = false;
  bool damaged = false;
  walk_main_line(game, [&](const Token& token) {
    plies += static_cast<std::uint32_t>(token.kind == Token::move);
    unreadable |= token.kind == Token::unknown;
    damaged |= token.kind > Token::unknown || token.kind == Token::doubtful_comment;
    return true;
  });
  // Where the reader did not get to a result, moves may hide in what it took for something else.
  damaged |= !verdict.whole && game.marker == nullptr;

  if (damaged) return {written_start(game), all_words(game), plies, false};
  if (unreadable || !verdict.started || verdict.moves.size() != plies)
    return {written_start(game), written_moves(game), plies, false};
  const bool has_fen = game.find(pgn::TagName::fen) != nullptr;
  return {has_fen ? replayed_start(verdict.start) : "", replayed_moves(verdict.moves), plies, true};
}

}  // namespace pgnkit::dedupe
