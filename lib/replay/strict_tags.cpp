#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "chess/fen.h"
#include "chess/wording.h"
#include "pgn/spelling.h"
#include "replay/strict.h"
#include "text/ascii.h"

namespace pgnkit::replay {
namespace {

using pgn::TagName;

bool is_standard_string(std::string_view raw) {
  for (std::size_t at = 0; at < raw.size(); ++at) {
    if (raw.substr(at, 2) == R"(\")" || raw.substr(at, 2) == R"(\\)") {
      ++at;
    } else if (raw[at] == '"' || raw[at] == '\\' || text::is_line_end(raw[at])) {
      return false;
    }
  }
  return true;
}

bool is_standard_date(std::string_view value) {
  constexpr std::string_view pattern = "????.??.??";
  return std::ranges::equal(value, pattern,
                            [](char a, char b) { return a == b || (b == '?' && text::is_digit(a)); });
}

void check_form(const pgn::Game& game, const pgn::Tag& tag, FindingsLog& log) {
  const std::string_view name = tag.name(game.source);
  const std::string_view raw = tag.raw_value(game.source);
  const Span span = span_of(tag);
  if (game.source.substr(span.offset, span.length) != fmt::format("[{} \"{}\"]", name, raw) ||
      !is_standard_string(raw)) {
    log.add({&codes::strict_tag_format, "layout", span,
             R"(a tag is written [Name "value"], with \" and \\ inside)"});
  }
  const bool is_symbol = text::is_upper(name.front()) && std::ranges::all_of(name, [](char c) {
                           return text::is_alphanumeric(c) || c == '_';
                         });
  if (tag.known != TagName::other && name != pgn::name(tag.known)) {
    log.add({&codes::strict_tag_format, "name", span, "tag names are case-sensitive",
             fmt::format("write {}", pgn::name(tag.known))});
  } else if (!is_symbol) {
    log.add(
        {&codes::strict_tag_format, "name", span, "a tag's name is a capital, then letters, digits and '_'"});
  }
}

void check_value(const pgn::Game& game, const pgn::Tag& tag, chess::Variant variant, FindingsLog& log) {
  const std::string_view value = tag.raw_value(game.source);
  const auto add = [&](std::string_view reason, std::string message) {
    log.add({&codes::strict_tag_value, reason, value_span(tag), std::move(message)});
  };
  if (value.size() > 255) add("length", "a tag's value has at most 255 characters");
  if (tag.known == TagName::date || tag.known == TagName::utc_date || tag.known == TagName::event_date) {
    if (!is_standard_date(value)) add("date", "a date is written YYYY.MM.DD, with ? for unknown digits");
  } else if (tag.known == TagName::result) {
    const auto result = pgn::parse_result(value);
    if (!result || value != name(*result)) {
      add("result", "a result is 1-0, 0-1, 1/2-1/2 or *");
    } else if (game.marker != nullptr && game.marker->game_result != *result) {
      add("result", "the Result tag and the closing result must be the same");
    }
  } else if (tag.known == TagName::fen) {
    for (const chess::Flaw& flaw : chess::read_fen(value, variant).flaws) {
      if (flaw.kind == chess::Flaw::Kind::nonstandard) add("fen", flaw.message);
    }
  }
}

void check_presence(const pgn::Game& game, FindingsLog& log) {
  std::vector<std::string> missing;
  for (std::size_t index = 0; index < pgn::roster_size; ++index) {
    if (game.find(static_cast<TagName>(index)) == nullptr) missing.emplace_back(pgn::known_tag_names[index]);
  }
  if (!missing.empty()) {
    log.add({&codes::strict_missing_tag,
             "roster",
             {game.start, 1},
             "the Seven Tag Roster lacks " + chess::listed(missing)});
  }
  if (const pgn::Tag* fen = game.find(TagName::fen);
      fen != nullptr && game.raw_value(TagName::setup) != "1") {
    log.add({&codes::strict_missing_tag, "setup", span_of(*fen), "a FEN tag goes with [SetUp \"1\"]"});
  }
}

}  // namespace

void check_export_tags(const pgn::Game& game, const Verdict& verdict, FindingsLog& log) {
  check_presence(game, log);
  for (const pgn::Tag& tag : game.tags) {
    check_form(game, tag, log);
    check_value(game, tag, verdict.variant, log);
  }
  const auto out_of_order = std::ranges::adjacent_find(game.tags, [&](const pgn::Tag& a, const pgn::Tag& b) {
    return pgn::export_rank(a.known, a.name(game.source)) >= pgn::export_rank(b.known, b.name(game.source));
  });
  if (out_of_order != game.tags.end()) {
    log.add({&codes::strict_tag_order,
             {},
             span_of(out_of_order[1]),
             "tags stand once each: the Seven Tag Roster first, then the rest in ASCII order"});
  }
}

}  // namespace pgnkit::replay
