// The answer to a question: nothing but sums, so that the answers for parts add up to that for the whole.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "stats/clocks.h"
#include "stats/counters.h"
#include "stats/groups.h"
#include "stats/question.h"

namespace pgnkit::stats {

/// The lists of groups that a result may hold.
enum class List : std::uint8_t { speeds, time_controls, terminations, months, openings, next_moves, groups };

inline constexpr std::array<std::string_view, 7> list_names{
    "speeds", "time_controls", "terminations", "months", "openings", "next_moves", "groups"};
constexpr std::string_view name(List list) { return list_names[static_cast<std::size_t>(list)]; }

/// Nobody asked for these lists by name, and any text can be in them, so their size is limited.
constexpr bool is_bounded(List list) { return list == List::time_controls || list == List::openings; }
inline constexpr std::size_t most_bounded_groups = 20'000;
inline constexpr std::size_t most_bounded_key_bytes = 256;

/// Those that answer the question.
std::vector<List> lists_for(const Question& question);
const Grouping& grouping_of(List list, const Question& question);

struct FindingKind {
  std::string severity, code, reason;

  /// As --allow takes it.
  std::string name() const { return reason.empty() ? code : code + '/' + reason; }
  auto operator<=>(const FindingKind&) const = default;
};

/// The first error of a game. It has no line or game number, which a shard would not know.
struct Fault {
  std::string source;
  std::uint64_t offset = 0;  ///< of the game
  std::string white, black, event;
  std::string code, reason, message;
  std::string move;  ///< as written, if the error is about one
  std::string fen;   ///< may be empty

  auto operator<=>(const Fault&) const = default;
};

inline constexpr std::size_t faults_kept = 6;

struct Statistics {
  Question question;
  Count games = 0;
  Count failed_inputs = 0;  ///< that could not be read to their end
  Count longest_plies = 0;
  Counters counters;
  ClockUse clocks;
  std::map<FindingKind, Count> findings;
  std::vector<Fault> first_faults;  ///< by source and offset
  std::array<Groups, list_names.size()> lists;

  Groups& operator[](List list) { return lists[static_cast<std::size_t>(list)]; }
  const Groups& operator[](List list) const { return lists[static_cast<std::size_t>(list)]; }

  /// Whether some group of the list has a value.
  bool knows_any(List list) const;

  /// Adds a part that answers the same question. The bounded lists may then be too long until `trim`.
  void add(const Statistics& part);
  void trim();
  /// Forgets all but the question.
  void clear();
};

/// Throws std::invalid_argument if the two answer different questions.
void merge(Statistics& total, const Statistics& part);

}  // namespace pgnkit::stats
