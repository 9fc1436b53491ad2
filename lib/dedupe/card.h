// All that is needed to compare a game with another, choose between them and say where they stand.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "dedupe/names.h"
#include "io/spool.h"
#include "pgn/token.h"
#include "record/record.h"

namespace pgnkit::dedupe {

/// How much a copy holds. The first member that differs decides.
struct Richness {
  std::uint32_t plies = 0;
  std::uint32_t notes = 0;     ///< characters of comments, signs and moves in variations
  std::uint32_t commands = 0;  ///< such as [%clk] and [%eval]
  std::uint32_t has_result = 0;
  std::uint32_t tags = 0;  ///< those with a value
  std::uint32_t tag_characters = 0;

  auto operator<=>(const Richness&) const = default;
};

enum class Field : std::uint8_t {
  start,
  moves,
  white,
  black,
  event,
  site,
  date,
  round,
  // A difference in any of these marks another game.
  url,
  id,
  utc_time,
  time,
  board,
  other_tags,  ///< as `list_other_tags` writes them
  source,
};
inline constexpr std::size_t field_count = static_cast<std::size_t>(Field::source) + 1;

class Card {
 public:
  struct Facts {
    std::uint64_t ordinal = 0;  ///< of its entry in the ledger
    std::uint64_t index = 0;
    std::uint64_t byte_offset = 0;
    std::uint64_t line = 0;
    std::uint64_t notes_hash = 0;
    std::uint64_t tags_hash = 0;  ///< of all tags, in any order
    Richness richness;
    pgn::GameResult result = pgn::GameResult::unknown;
    bool replayed = false;
    std::array<std::uint32_t, field_count> field_ends{};
  };

  /// The game must have been read with its comments.
  explicit Card(record::Record& record);

  const Facts& facts() const { return facts_; }
  const Richness& richness() const { return facts_.richness; }
  /// Tag values are in UTF-8, and empty where they say nothing.
  std::string_view operator[](Field field) const;
  /// `side` is `white` or `black`. Worked out on first use, so a card is for one thread.
  const Name& player(Field side) const;
  /// Equal for cards with the same fields, wherever they come from, and the same result.
  std::uint64_t fields_hash() const;

  bool has_notes_unlike(const Card& other) const {
    return richness().notes != 0 && facts_.notes_hash != other.facts_.notes_hash;
  }

  void set_ordinal(std::uint64_t ordinal) { facts_.ordinal = ordinal; }

 private:
  friend class CardFile;
  Card() = default;

  void set(Field field, std::string_view value);

  Facts facts_;
  std::string fields_;
  mutable std::array<std::optional<Name>, 2> players_;
};

/// Keeps cards on disk, once they are too many for memory.
class CardFile {
 public:
  struct Place {
    std::uint64_t byte_offset;
    std::uint64_t bytes;
  };

  Place add(const Card& card);
  Card get(Place place);

 private:
  io::Spool spool_;
};

}  // namespace pgnkit::dedupe
