#include "replay/tags.h"

#include <fmt/core.h>

#include "chess/fen.h"
#include "pgn/spelling.h"
#include "pgn/tag_values.h"
#include "pgn/typography.h"

namespace pgnkit::replay {
namespace {

using pgn::TagName;

/// A tag with a value that is more than a placeholder.
const pgn::Tag* filled(const pgn::Game& game, TagName name) {
  const pgn::Tag* const tag = game.find(name);
  return tag != nullptr && !pgn::is_placeholder(tag->raw_value(game.source)) ? tag : nullptr;
}

template <auto parse>
void check_value(const pgn::Game& game, TagName name, std::string_view reason, std::string_view expected,
                 FindingsLog& log) {
  const pgn::Tag* const tag = game.find(name);
  if (tag == nullptr) return;
  const std::string_view value = tag->raw_value(game.source);
  if (parse(value) || pgn::is_placeholder(value)) [[likely]]
    return;
  log.add({&codes::bad_tag, reason, value_span(*tag),
           fmt::format("{} is {}, which is not {}", pgn::name(name), quoted(value), expected)});
}

void check_repeats(const pgn::Game& game, FindingsLog& log) {
  for (const pgn::Tag& tag : game.tags) {
    const pgn::Tag* const first = game.find(tag.known);
    if (first == nullptr || first->raw_value(game.source) == tag.raw_value(game.source)) continue;
    log.add(
        {&codes::bad_tag, "repeated", span_of(tag),
         fmt::format("{} is given again with another value; the first one counts", pgn::name(tag.known))});
  }
}

/// A FEN that went through a word processor has typeset dashes and spaces.
chess::FenReading read_typeset_fen(std::string_view fen, std::optional<chess::Variant> variant) {
  std::string plain;
  for (std::size_t at = 0; at < fen.size();) {
    const pgn::Folded next = pgn::fold(fen.substr(at));
    plain += next.plain;
    at += next.length;
  }
  chess::FenReading reading = chess::read_fen(plain, variant);
  if (plain.size() == fen.size()) return reading;
  for (chess::Flaw& flaw : reading.flaws) {
    flaw.byte_offset = 0;
    flaw.length = fen.size();
  }
  return reading;
}

}  // namespace

bool read_variant(const pgn::Game& game, Verdict& verdict, FindingsLog& log) {
  const std::string_view value = game.raw_value(TagName::variant);
  const std::optional<chess::Variant> variant = pgn::parse_variant(value);
  verdict.variant = variant.value_or(chess::Variant::standard);
  if (!variant) {
    log.add({&codes::unsupported_variant,
             {},
             value_span(*game.find(TagName::variant)),
             fmt::format("{} has other rules than chess and Chess960, so the moves were not checked",
                         quoted(value))});
  }
  return variant.has_value();
}

bool read_start_position(const pgn::Game& game, Verdict& verdict, FindingsLog& log) {
  const pgn::Tag* const tag = filled(game, TagName::fen);
  if (tag == nullptr) {
    if (game.raw_value(TagName::setup) == "1") {
      log.add({&codes::bad_tag, "setup", span_of(*game.find(TagName::setup)),
               "SetUp is 1 but there is no FEN, so the usual start was assumed"});
    }
    verdict.start = chess::Position::start();
    return true;
  }

  // "Standard" does not rule out Chess960: some programs write it on every game.
  const auto declared =
      verdict.variant == chess::Variant::chess960 ? std::optional{verdict.variant} : std::nullopt;
  const std::string_view fen = tag->raw_value(game.source);
  chess::FenReading reading = chess::read_fen(fen, declared);
  if (!reading.position) reading = read_typeset_fen(fen, declared);
  for (chess::Flaw& flaw : reading.flaws) {
    if (flaw.kind == chess::Flaw::Kind::nonstandard) continue;
    const Span span{static_cast<std::uint32_t>(tag->value_offset + flaw.byte_offset),
                    static_cast<std::uint32_t>(flaw.length)};
    const bool playable = flaw.kind == chess::Flaw::Kind::impossible;
    log.add({playable ? &codes::bad_tag : &codes::bad_fen,
             playable ? "fen" : flaw.reason,
             span,
             "in the FEN, " + flaw.message,
             {},
             0,
             false,
             reading.position});
  }
  if (!reading.position) return false;
  verdict.start = *reading.position;
  verdict.variant = reading.variant;
  return true;
}

void check_tag_values(const pgn::Game& game, FindingsLog& log) {
  for (const TagName name : {TagName::date, TagName::utc_date, TagName::event_date}) {
    check_value<pgn::parse_date>(game, name, "date", "a date", log);
  }
  for (const TagName name : {TagName::white_elo, TagName::black_elo}) {
    check_value<pgn::parse_rating>(game, name, "rating", "a number", log);
  }
  constexpr auto is_result = [](std::string_view value) {
    return pgn::parse_result(value) || pgn::is_forfeit(value);
  };
  check_value<is_result>(game, TagName::result, "result", "a result", log);
  check_value<pgn::parse_count>(game, TagName::ply_count, "ply-count", "a number", log);
  if (game.repeated_tags != 0) check_repeats(game, log);
}

void check_ply_count(const pgn::Game& game, const Verdict& verdict, FindingsLog& log) {
  const pgn::Tag* const tag = game.find(TagName::ply_count);
  const auto claimed = tag != nullptr ? pgn::parse_count(tag->raw_value(game.source)) : std::nullopt;
  const auto plies = static_cast<std::uint32_t>(verdict.moves.size());
  if (!claimed || *claimed == plies) return;
  log.add(
      {&codes::bad_tag,
       "ply-count",
       value_span(*tag),
       fmt::format("PlyCount is {}, but the game has {} {}", *claimed, plies, plies == 1 ? "ply" : "plies"),
       {},
       plies});
}

}  // namespace pgnkit::replay
