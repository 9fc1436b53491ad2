// Whether two records are copies of one game. The answer is symmetric, but not transitive.
#pragma once

#include <cstdint>

#include "dedupe/card.h"
#include "dedupe/main_line.h"

namespace pgnkit::dedupe {

enum class Relation : std::uint8_t {
  copy,
  // Nothing speaks against a copy, but too little for one.
  unrelated,
  thin_evidence,
  notes_differ,
  // Something speaks against it.
  results_differ,
  dates_differ,
  events_differ,
  players_differ,
  names_differ,
  tags_differ,
  distinct,
  /// Of more than two records: one is a copy of others that contradict each other.
  fits_several,
};

constexpr bool is_conflict(Relation relation) { return relation >= Relation::results_differ; }
/// Whether a person should have a look.
constexpr bool is_doubt(Relation relation) {
  return relation != Relation::copy && relation != Relation::unrelated && relation != Relation::distinct;
}

Relation compare(const Card& a, const Card& b, Prefixes prefixes);

/// Equal for most spellings of the same two players.
std::uint64_t surnames_hash(const Card& card);

}  // namespace pgnkit::dedupe
