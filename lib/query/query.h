// The --where language, which docs/filters.md describes.
//
//   Query query;
//   query.require(R"(player ~ "carlsen" and threefold)");
//   if (query.matches(record)) ...
//
// A mistake in an expression is a std::invalid_argument, whose message shows the place with a caret.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "query/condition.h"
#include "record/field.h"
#include "record/record.h"

namespace pgnkit::query {

/// Many threads may ask one query at once.
class Query {
 public:
  /// Adds an expression that games must also satisfy.
  void require(std::string_view expression);

  record::Needs needs() const { return all_.needs(); }
  /// Replays the game only if its tags leave the answer open.
  bool matches(record::Record& record) const { return all_.holds(record); }

 private:
  Condition all_ = Condition::all_of({});
};

/// A value by which games are grouped.
struct Key {
  using Getter = std::function<record::Value(record::Record&)>;

  record::Needs needs;
  std::vector<Getter> sides;  ///< one; for `player`, White's and Black's
};

/// From a list such as `year,tag("Section")`.
std::vector<Key> parse_keys(std::string_view list);

/// A table of the fields and functions, for a terminal.
std::string describe_vocabulary();

}  // namespace pgnkit::query
