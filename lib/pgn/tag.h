// Tag pairs, and the names that pgnkit gives a meaning to.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "text/ascii.h"

namespace pgnkit::pgn {

// The Seven Tag Roster comes first, in its order.
enum class TagName : std::uint8_t {
  event,
  site,
  date,
  round,
  white,
  black,
  result,
  fen,
  setup,
  variant,
  white_elo,
  black_elo,
  ply_count,
  utc_date,
  event_date,
  eco,
  opening,
  time_control,
  termination,
  other,
};

inline constexpr std::size_t roster_size = 7;
inline constexpr auto known_tag_count = static_cast<std::size_t>(TagName::other);

inline constexpr std::array<std::string_view, known_tag_count> known_tag_names{
    "Event",     "Site",  "Date",    "Round",       "White",      "Black",    "Result",
    "FEN",       "SetUp", "Variant", "WhiteElo",    "BlackElo",   "PlyCount", "UTCDate",
    "EventDate", "ECO",   "Opening", "TimeControl", "Termination"};

constexpr std::string_view name(TagName tag) { return known_tag_names[static_cast<std::size_t>(tag)]; }

/// A set of known names.
constexpr std::uint32_t bit(TagName tag) {
  return (1U << static_cast<unsigned>(tag)) & ((1U << known_tag_count) - 1);
}

/// Sorts tags as the export format wants them: the roster, then the rest in ASCII order.
constexpr std::pair<std::size_t, std::string_view> export_rank(TagName known, std::string_view name) {
  const auto index = static_cast<std::size_t>(known);
  return index < roster_size ? std::pair{index, std::string_view{}} : std::pair{roster_size, name};
}

/// Offsets are in the text given to the reader.
struct Tag {
  std::uint32_t offset;  ///< of the opening bracket
  std::uint32_t end;
  std::uint32_t value_offset;
  std::uint32_t value_length;
  std::uint8_t name_skip;  ///< from the bracket to the name
  std::uint8_t name_length;
  TagName known;
  bool verbatim : 1;  ///< the value has no escape or line break to undo
  bool plain : 1;     ///< known to have its `proper_name`, and no quote, backslash or byte below the space

  std::string_view name(std::string_view text) const {
    return {text.data() + offset + name_skip, name_length};
  }
  /// A known name in its usual case, and any other as written.
  std::string_view proper_name(std::string_view text) const {
    return known != TagName::other ? pgn::name(known) : name(text);
  }
  std::string_view raw_value(std::string_view text) const {
    return {text.data() + value_offset, value_length};
  }
};

namespace detail {

// A name is known by its length and its first and last eight bytes.
struct TagKey {
  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  std::uint64_t length = 0;
  TagName name = TagName::other;
};

inline constexpr std::uint64_t lower_case = 0x2020202020202020;

constexpr std::size_t tag_slot(std::uint64_t head, std::uint64_t mixer) {
  return ((head | lower_case) * mixer) >> 58;
}

constexpr TagKey tag_key(std::size_t index) {
  const std::string_view spelling = known_tag_names[index];
  const auto word = [](std::string_view part) {
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < part.size(); ++i) bytes |= static_cast<std::uint64_t>(part[i]) << (8 * i);
    return bytes;
  };
  return {word(spelling.substr(0, 8)), spelling.size() > 8 ? word(spelling.substr(spelling.size() - 8)) : 0,
          spelling.size(), static_cast<TagName>(index)};
}

/// The first multiplier that gives every known name a slot of its own.
inline constexpr std::uint64_t tag_mixer = [] {
  for (std::uint64_t mixer = 0x9E3779B97F4A7C15;; mixer += 0xD1B54A32D192ED04) {
    std::uint64_t taken = 0;
    for (std::size_t i = 0; i < known_tag_count; ++i)
      taken |= std::uint64_t{1} << tag_slot(tag_key(i).head, mixer);
    if (__builtin_popcountll(taken) == known_tag_count) return mixer;
  }
}();

inline constexpr std::array<TagKey, 64> tag_keys = [] {
  std::array<TagKey, 64> slots{};
  for (std::size_t i = 0; i < known_tag_count; ++i) slots[tag_slot(tag_key(i).head, tag_mixer)] = tag_key(i);
  return slots;
}();

}  // namespace detail

struct TagIdentity {
  TagName name;
  bool proper;  ///< the name is unknown, or in its usual case
};

/// The known name that a name is, in any case. It is not empty, and eight bytes can be read from it.
inline TagIdentity identify_tag(std::string_view padded_name) {
  const std::size_t length = padded_name.size();
  std::uint64_t head = text::load_word(&padded_name.front());
  std::uint64_t tail = 0;
  if (length > 8) {
    tail = text::load_word(&padded_name[length - 8]);
  } else {
    head &= ~std::uint64_t{0} >> (64 - 8 * length);
  }
  const detail::TagKey& key = detail::tag_keys[detail::tag_slot(head, detail::tag_mixer)];
  const std::uint64_t differences = (key.head ^ head) | (key.tail ^ tail);
  if (key.length != length || (differences & ~detail::lower_case) != 0) return {TagName::other, true};
  return {key.name, differences == 0};
}

}  // namespace pgnkit::pgn
