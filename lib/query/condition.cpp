#include "query/condition.h"

#include <algorithm>
#include <utility>

namespace pgnkit::query {

Condition::Condition(record::Needs needs, Test test)
    : kind_(Kind::test), needs_(needs), test_(std::move(test)) {}

Condition::Condition(Kind kind, std::vector<Condition> parts) : kind_(kind), parts_(std::move(parts)) {
  for (const Condition& part : parts_) needs_ = std::max(needs_, part.needs_);
}

Condition Condition::all_of(std::vector<Condition> parts) { return {Kind::all, std::move(parts)}; }
Condition Condition::any_of(std::vector<Condition> parts) { return {Kind::any, std::move(parts)}; }

void Condition::add(Condition part) {
  needs_ = std::max(needs_, part.needs_);
  parts_.push_back(std::move(part));
}

// De Morgan's laws carry `not` down to the tests. Above them, "unknown" then acts just as "false" does.
Condition Condition::negated() && {
  wanted_ = !wanted_;
  if (kind_ != Kind::test) kind_ = kind_ == Kind::all ? Kind::any : Kind::all;
  for (Condition& part : parts_) part = std::move(part).negated();
  return std::move(*this);
}

bool Condition::holds(record::Record& record) const {
  const Answer by_tags = ask(record, record::Needs::tags);
  return (by_tags != Answer::open ? by_tags : ask(record, needs_)) == Answer::yes;
}

Condition::Answer Condition::ask(record::Record& record, record::Needs budget) const {
  if (kind_ == Kind::test) {
    if (needs_ > budget) return Answer::open;
    return test_(record) == wanted_ ? Answer::yes : Answer::no;
  }
  const Answer decisive = kind_ == Kind::any ? Answer::yes : Answer::no;
  Answer otherwise = kind_ == Kind::any ? Answer::no : Answer::yes;
  for (const Condition& part : parts_) {
    const Answer answer = part.ask(record, budget);
    if (answer == decisive) return decisive;
    if (answer == Answer::open) otherwise = Answer::open;
  }
  return otherwise;
}

}  // namespace pgnkit::query
