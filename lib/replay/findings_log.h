// Collects one game's findings under a policy.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pgn/game.h"
#include "replay/finding.h"
#include "replay/policy.h"

namespace pgnkit::replay {

/// A game keeps this many errors, and as many warnings. More would only bury the first.
inline constexpr std::size_t most_findings = 100;

inline Span span_of(const pgn::Token& token) { return {token.offset, token.length}; }
inline Span span_of(const pgn::Tag& tag) { return {tag.offset, tag.end - tag.offset}; }
inline Span value_span(const pgn::Tag& tag) { return {tag.value_offset, tag.value_length}; }

/// Text from the input for a message: in UTF-8, in single quotes, and cut short if long.
std::string quoted(std::string_view text);

class FindingsLog {
 public:
  FindingsLog(const Policy& policy, std::vector<Finding>& findings) : policy_(policy), findings_(findings) {}

  void add(Finding finding);
  bool has_error() const { return counts_[static_cast<std::size_t>(Severity::error)] != 0; }

 private:
  const Policy& policy_;
  std::vector<Finding>& findings_;
  std::array<std::size_t, 2> counts_{};
};

}  // namespace pgnkit::replay
