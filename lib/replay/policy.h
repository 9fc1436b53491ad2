// Which findings a user wants, and how grave each is.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/finding.h"

namespace pgnkit::replay {

/// A pattern is "code", "code/reason" or "warnings". The most specific one that fits a finding decides,
/// and of equals the last. One that fits no known code throws std::invalid_argument.
class Policy {
 public:
  Policy() = default;
  /// For another tool's findings.
  explicit Policy(std::span<const Code* const> known) : known_(known) {}

  /// Drops such findings.
  void allow(std::string_view pattern) { add(pattern, std::nullopt); }
  /// Makes such findings errors.
  void deny(std::string_view pattern) { add(pattern, Severity::error); }

  /// Nothing if the finding is allowed.
  std::optional<Severity> severity_of(const Code& code, std::string_view reason) const;

 private:
  struct Rule {
    const Code* code;  // null for all warnings
    std::string reason;
    std::optional<Severity> severity;
  };

  void add(std::string_view pattern, std::optional<Severity> severity);

  std::span<const Code* const> known_ = codes::all;
  std::vector<Rule> rules_;  // the least specific first
};

}  // namespace pgnkit::replay
