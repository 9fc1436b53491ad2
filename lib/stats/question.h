// What is counted. Results can be added only if they answer the same question.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chess/position.h"
#include "stats/grouping.h"

namespace pgnkit::stats {

enum class Section : std::uint8_t { overview, moves, draws, quality, openings, clocks };

inline constexpr std::array<std::string_view, 6> section_names{"overview", "moves",    "draws",
                                                               "quality",  "openings", "clocks"};

class Sections {
 public:
  static Sections all() { return Sections((1U << section_names.size()) - 1); }
  static Sections only(Section section) { return Sections(1U << static_cast<unsigned>(section)); }
  Sections() = default;

  /// A section's name or "all". Throws std::invalid_argument.
  void add(std::string_view name);

  bool has(Section section) const { return (bits_ & only(section).bits_) != 0; }
  bool empty() const { return bits_ == 0; }
  /// "overview,draws".
  std::string list() const;
  bool operator==(const Sections&) const = default;

 private:
  explicit Sections(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

struct Question {
  Sections sections;
  Grouping by;
  std::optional<chess::Position> explore;  ///< where to count the next moves
  std::uint64_t openings_digest = 0;       ///< 0: openings go by their tags
  std::uint64_t aliases_digest = 0;

  /// The explored position without its counters, or nothing.
  std::string explored_epd() const;
  /// How `other` differs, in the user's terms, or nothing if it does not.
  std::string difference_from(const Question& other) const;
};

/// From a FEN, from moves such as "1. e4 c5", or from "start". Throws std::invalid_argument.
chess::Position parse_position(std::string_view text);

}  // namespace pgnkit::stats
