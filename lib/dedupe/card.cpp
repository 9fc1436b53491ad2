#include "dedupe/card.h"

#include <algorithm>
#include <cstring>
#include <initializer_list>

#include "dedupe/hash.h"
#include "dedupe/main_line.h"
#include "dedupe/tags.h"
#include "pgn/tag_values.h"
#include "replay/outcome.h"
#include "text/ascii.h"

namespace pgnkit::dedupe {
namespace {

using pgn::TagName;
using pgn::Token;

std::string_view value_of(record::Record& record, const pgn::Tag* tag) {
  const std::string_view value = tag != nullptr ? text::trimmed(record.text_of(*tag)) : "";
  return says_nothing(value) ? "" : value;
}

/// The first of these tags, which the reader does not index, that says something.
std::string_view first_value(record::Record& record, std::initializer_list<std::string_view> names) {
  const pgn::Game& game = record.game();
  for (const std::string_view name : names) {
    for (const pgn::Tag& tag : game.tags) {
      if (tag.name_length != name.size() || !text::equals_in_any_case(tag.name(game.source), name)) continue;
      if (const std::string_view value = value_of(record, &tag); !value.empty()) return value;
    }
  }
  return {};
}

void weigh_tags(const pgn::Game& game, Card::Facts& facts) {
  for (const pgn::Tag& tag : game.tags) {
    const std::string_view value = tag.raw_value(game.source);
    if (says_nothing(value)) continue;
    ++facts.richness.tags;
    facts.richness.tag_characters += std::ranges::count_if(
        value, [](char byte) { return text::is_alphanumeric(byte) || !text::is_ascii(byte); });
    facts.tags_hash += hash_of(value, hash_of(tag.name(game.source)));
  }
}

// What a person wrote is counted apart from clocks and evaluations, which would outweigh it.
void weigh_notes(const pgn::Game& game, Card::Facts& facts) {
  std::string notes;
  const auto note = [&](std::string_view words) {
    std::ranges::remove_copy_if(words, std::back_inserter(notes), text::is_space);
  };
  std::size_t depth = 0;
  for (const Token& token : game.tokens) {
    depth += static_cast<std::size_t>(token.kind == Token::open);
    depth -= static_cast<std::size_t>(token.kind == Token::close);
    if (token.kind == Token::comment || token.kind == Token::remark) {
      std::string_view comment = game.comment_text(token);
      for (std::size_t open = 0; (open = comment.find("[%")) != std::string_view::npos;) {
        const std::size_t close = comment.find(']', open);
        if (close == std::string_view::npos) break;
        note(comment.substr(0, open));
        comment.remove_prefix(close + 1);
        ++facts.richness.commands;
      }
      note(comment);
    } else if (token.kind == Token::nag) {
      notes += static_cast<char>(token.value);
    } else if (token.kind == Token::stray_text || (token.kind == Token::move && depth > 0)) {
      note(game.text(token));
    }
  }
  facts.richness.notes = static_cast<std::uint32_t>(notes.size());
  facts.notes_hash = hash_of(notes);
}

}  // namespace

Card::Card(record::Record& record) {
  const pgn::Game& game = record.game();
  const MainLine line = main_line_of(game, record.verdict());
  facts_.index = *record.index();
  facts_.byte_offset = record.byte_offset();
  facts_.line = record.place_of(game.start).line;
  facts_.result = replay::recorded_result(game);
  facts_.replayed = line.replayed;
  facts_.richness.plies = line.plies;
  facts_.richness.has_result = facts_.result != pgn::GameResult::unknown ? 1 : 0;
  weigh_tags(game, facts_);
  weigh_notes(game, facts_);

  const auto tag = [&](TagName name) { return value_of(record, game.find(name)); };
  const std::string_view link = first_value(record, {"GameURL", "Link", "LichessURL", "ChapterURL"});
  const std::string url = page_of(link);
  fields_.reserve(line.moves.size() + 512);
  set(Field::start, line.start);
  set(Field::moves, line.moves);
  set(Field::white, tag(TagName::white));
  set(Field::black, tag(TagName::black));
  set(Field::event, tag(TagName::event));
  set(Field::site, tag(TagName::site));
  set(Field::date, tag(TagName::date).empty() ? tag(TagName::utc_date) : tag(TagName::date));
  set(Field::round, tag(TagName::round));
  set(Field::url, url.empty() ? page_of(tag(TagName::site)) : url);
  set(Field::id, first_value(record, {"GameId", "FICSGamesDBGameNo", "GameNo", "PuzzleId"}));
  set(Field::utc_time, first_value(record, {"UTCTime"}));
  set(Field::time, first_value(record, {"Time", "StartTime", "GameStartTime"}));
  set(Field::board, first_value(record, {"Board"}));
  set(Field::other_tags, list_other_tags(record));
  set(Field::source, record.source());
}

void Card::set(Field field, std::string_view value) {
  facts_.field_ends[static_cast<std::size_t>(field)] =
      static_cast<std::uint32_t>(fields_.append(value).size());
}

std::string_view Card::operator[](Field field) const {
  const auto index = static_cast<std::size_t>(field);
  const std::uint32_t begin = index == 0 ? 0 : facts_.field_ends[index - 1];
  return std::string_view(fields_).substr(begin, facts_.field_ends[index] - begin);
}

const Name& Card::player(Field side) const {
  std::optional<Name>& name = players_[side == Field::white ? 0 : 1];
  return name ? *name : name.emplace((*this)[side]);
}

std::uint64_t Card::fields_hash() const {
  auto hash = static_cast<std::uint64_t>(facts_.result);
  for (std::size_t index = 0; index < static_cast<std::size_t>(Field::source); ++index)
    hash = hash_of((*this)[static_cast<Field>(index)], hash);
  return hash;
}

CardFile::Place CardFile::add(const Card& card) {
  std::string bytes(reinterpret_cast<const char*>(&card.facts_), sizeof card.facts_);
  const Place place{spool_.size(), bytes.append(card.fields_).size()};
  spool_.append(bytes);
  return place;
}

Card CardFile::get(Place place) {
  const std::string_view bytes = spool_.read(place.byte_offset, place.bytes);
  Card card;
  std::memcpy(&card.facts_, bytes.data(), sizeof card.facts_);
  card.fields_ = bytes.substr(sizeof card.facts_);
  return card;
}

}  // namespace pgnkit::dedupe
