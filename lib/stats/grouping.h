// What games are grouped by: the record's fields, any tag, and the views of one player.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "record/game_fields.h"
#include "stats/aliases.h"
#include "stats/groups.h"
#include "stats/opening_book.h"

namespace pgnkit::stats {

/// A game with what several groupings want to know of it.
struct Subject {
  record::Record& record;
  Outcome outcome;
  const Aliases& aliases;
  const OpeningBook& book;
  const Opening* opening = nullptr;  ///< by the book, once a grouping has asked
  bool classified = false;
};

Outcome outcome_of(record::Record& record);

/// One of the values that make up a group's key.
struct Dimension {
  enum class Source : std::uint8_t {
    field,
    name_field,  ///< white or black
    eco,
    opening,
    tag,
    game_rating,
    // These depend on the side whose view is taken.
    player,
    opponent,
    color,
    rating,
    opponent_rating,
  };

  std::string name;
  record::Type type = record::Type::text;
  Source source = Source::field;
  std::int64_t band_width = 1;  ///< a band is known by its lowest value
  const record::GameField* field = nullptr;
  std::string tag = {};
};

class Grouping {
 public:
  /// Whose wins and losses are counted.
  enum class View : std::uint8_t {
    white,
    each_player,
    first_by_name,  ///< of a pairing
  };

  /// Groups nothing.
  Grouping() = default;
  /// From a list such as "player,year" or "white_elo:100,tag(Annotator)". Throws std::invalid_argument.
  explicit Grouping(std::string_view list);

  /// The list in its one normal spelling.
  const std::string& list() const { return list_; }
  const std::vector<Dimension>& dimensions() const { return dimensions_; }
  View view() const { return view_; }
  record::Needs needs() const;
  /// Whether the keys have an order of their own, as years and bands do.
  bool is_ordered() const;

  /// `key` is scratch space.
  void add(Subject& game, Groups& groups, text::Buffer& key) const;
  /// Replaces what `key` holds.
  void make_key(Subject& game, chess::Color side, text::Buffer& key) const;

 private:
  void append(Dimension dimension);

  std::string list_;
  std::vector<Dimension> dimensions_;
  View view_ = View::white;
};

}  // namespace pgnkit::stats
