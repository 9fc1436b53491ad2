// Tests joined by and, or and not, in SQL's logic: a test of a missing value is neither true nor false.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "record/field.h"
#include "record/record.h"

namespace pgnkit::query {

class Condition {
 public:
  /// Gives nothing when a value is missing.
  using Test = std::function<std::optional<bool>(record::Record&)>;

  Condition(record::Needs needs, Test test);
  static Condition all_of(std::vector<Condition> parts);
  static Condition any_of(std::vector<Condition> parts);

  /// One more part for a condition that has parts.
  void add(Condition part);
  Condition negated() &&;

  record::Needs needs() const { return needs_; }
  bool holds(record::Record& record) const;

 private:
  enum class Kind : std::uint8_t { test, all, any };
  enum class Answer : std::uint8_t { no, yes, open };

  Condition(Kind kind, std::vector<Condition> parts);
  /// Leaves open each test that needs more than `budget`.
  Answer ask(record::Record& record, record::Needs budget) const;

  Kind kind_;
  record::Needs needs_ = record::Needs::tags;
  bool wanted_ = true;  // of `test_`
  Test test_;
  std::vector<Condition> parts_;
};

}  // namespace pgnkit::query
