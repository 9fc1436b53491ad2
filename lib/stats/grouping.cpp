#include "stats/grouping.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "replay/outcome.h"
#include "stats/key.h"
#include "text/names.h"

namespace pgnkit::stats {
namespace {

using record::Type;
using record::Value;
using Source = Dimension::Source;

constexpr std::int64_t rating_band = 200;

struct Special {
  std::string_view name;
  Source source;
  Type type = Type::text;
};

constexpr auto specials = std::to_array<Special>({
    {"white", Source::name_field},
    {"black", Source::name_field},
    {"eco", Source::eco},
    {"opening", Source::opening},
    {"player", Source::player},
    {"opponent", Source::opponent},
    {"color", Source::color},
    {"rating", Source::rating, Type::integer},
    {"opponent_rating", Source::opponent_rating, Type::integer},
    {"game_rating", Source::game_rating, Type::integer},
});

const record::GameField* field_named(std::string_view name) {
  return record::find_field(record::game_fields(), name);
}

Dimension tag_dimension(std::string_view name) {
  if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  if (name.empty() || name.find('"') != std::string_view::npos) {
    throw std::invalid_argument("name a tag, as in tag(Annotator)");
  }
  return {.name = fmt::format("tag({})", name), .source = Source::tag, .tag = std::string(name)};
}

Dimension named_dimension(std::string_view name) {
  const record::GameField* const field = field_named(name);
  if (const auto* special = std::ranges::find(specials, name, &Special::name); special != specials.end()) {
    return {std::string(name), special->type, special->source,
            special->type == Type::integer ? rating_band : 1, field};
  }
  if (field == nullptr) {
    std::vector<std::string_view> known{"pairing"};
    for (const Special& special : specials) {
      if (field_named(special.name) == nullptr) known.push_back(special.name);
    }
    std::ranges::copy(text::names_of(record::game_fields()), std::back_inserter(known));
    throw text::unknown_name("field", name, known);
  }
  if (field->type == Type::nested) {
    throw std::invalid_argument(
        fmt::format("'{}' holds many values, so games cannot be grouped by it", name));
  }
  return {std::string(name), field->type, Source::field, 1, field};
}

Dimension parse_dimension(std::string_view item) {
  if (item.starts_with("tag(") && item.ends_with(')')) return tag_dimension(item.substr(4, item.size() - 5));
  if (item.starts_with("tag:")) return tag_dimension(item.substr(4));
  const std::size_t colon = item.find(':');
  Dimension dimension = named_dimension(item.substr(0, colon));
  if (colon == std::string_view::npos) return dimension;
  dimension.band_width = pgn::parse_count(item.substr(colon + 1)).value_or(0);
  if (dimension.type != Type::integer || dimension.band_width == 0) {
    throw std::invalid_argument(
        fmt::format("'{}' is no band: write an integer field and a width from 1, as in white_elo:100", item));
  }
  return dimension;
}

Value aliased(Value name, const Aliases& aliases) {
  if (auto* const spelling = std::get_if<std::string_view>(&name)) *spelling = aliases.name_for(*spelling);
  return name;
}

Value player(Subject& game, chess::Color side) {
  static const std::array names{field_named("white"), field_named("black")};
  return aliased(names[side]->get(game.record), game.aliases);
}

Value rating(Count elo) { return elo != 0 ? Value{static_cast<std::int64_t>(elo)} : Value{}; }

Value from_book(Subject& game, std::string Opening::* part) {
  if (!std::exchange(game.classified, true)) {
    const replay::Verdict& verdict = game.record.verdict();
    if (verdict.started) game.opening = game.book.classify(verdict.start, verdict.moves);
  }
  return game.opening != nullptr ? record::text_or_missing(game.opening->*part) : Value{};
}

Value tag_value(record::Record& record, std::string_view name) {
  const pgn::Tag* const tag = record.game().find(name);
  return tag != nullptr ? Value{record.text_of(*tag)} : Value{};
}

Value value_of(const Dimension& dimension, Subject& game, chess::Color side) {
  const std::array<Count, 2>& ratings = game.outcome.ratings;
  switch (dimension.source) {
    case Source::field: break;
    case Source::name_field: return aliased(dimension.field->get(game.record), game.aliases);
    case Source::eco:
    case Source::opening:
      if (game.book.empty()) break;
      return from_book(game, dimension.source == Source::eco ? &Opening::eco : &Opening::name);
    case Source::tag: return tag_value(game.record, dimension.tag);
    case Source::game_rating:
      return ratings[0] != 0 && ratings[1] != 0 ? rating((ratings[0] + ratings[1]) / 2) : Value{};
    case Source::player: return player(game, side);
    case Source::opponent: return player(game, ~side);
    case Source::color: return chess::name(side);
    case Source::rating: return rating(ratings[side]);
    case Source::opponent_rating: return rating(ratings[~side]);
  }
  return dimension.field->get(game.record);
}

/// A player without a name comes last.
chess::Color first_by_name(Subject& game) {
  const Value white = player(game, chess::white);
  const Value black = player(game, chess::black);
  if (record::is_missing(black)) return chess::white;
  if (record::is_missing(white)) return chess::black;
  return std::get<std::string_view>(black) < std::get<std::string_view>(white) ? chess::black : chess::white;
}

}  // namespace

Outcome outcome_of(record::Record& record) {
  static const std::array fields{field_named("white_elo"), field_named("black_elo")};
  const auto rating_of = [&](chess::Color side) -> Count {
    const Value elo = fields[side]->get(record);
    return record::is_missing(elo) ? 0 : std::get<std::int64_t>(elo);
  };
  return {replay::recorded_result(record.game()), {rating_of(chess::white), rating_of(chess::black)}};
}

Grouping::Grouping(std::string_view list) {
  for (const std::string_view item : text::split_list(list)) {
    if (!list_.empty()) list_ += ',';
    if (item == "pairing") {
      append(named_dimension("player"));
      append(named_dimension("opponent"));
      view_ = View::first_by_name;
      list_ += item;
      continue;
    }
    append(parse_dimension(item));
    const Dimension& added = dimensions_.back();
    if (added.source >= Source::player && view_ == View::white) view_ = View::each_player;
    list_ += added.name;
    const bool has_bands = added.band_width != 1 || (added.type == Type::integer && added.field == nullptr);
    if (has_bands) list_ += fmt::format(":{}", added.band_width);
  }
}

void Grouping::append(Dimension dimension) {
  if (std::ranges::find(dimensions_, dimension.name, &Dimension::name) != dimensions_.end()) {
    throw std::invalid_argument(fmt::format("the list would have the column '{}' twice", dimension.name));
  }
  dimensions_.push_back(std::move(dimension));
}

record::Needs Grouping::needs() const {
  record::Needs most = record::Needs::tags;
  for (const Dimension& dimension : dimensions_) {
    if (dimension.field != nullptr) most = std::max(most, dimension.field->needs);
  }
  return most;
}

bool Grouping::is_ordered() const { return !dimensions_.empty() && dimensions_.front().type != Type::text; }

void Grouping::make_key(Subject& game, chess::Color side, text::Buffer& key) const {
  key.clear();
  for (const Dimension& dimension : dimensions_) {
    Value value = value_of(dimension, game, side);
    if (auto* const number = std::get_if<std::int64_t>(&value);
        number != nullptr && dimension.band_width != 1) {
      *number -= (*number % dimension.band_width + dimension.band_width) % dimension.band_width;
    }
    append_to_key(key, value);
  }
}

void Grouping::add(Subject& game, Groups& groups, text::Buffer& key) const {
  const auto add_for = [&](chess::Color side) {
    make_key(game, side, key);
    groups[key.view()] += Score::of(game.outcome, side);
  };
  add_for(view_ == View::first_by_name ? first_by_name(game) : chess::white);
  if (view_ == View::each_player) add_for(chess::black);
}

}  // namespace pgnkit::stats
