#include "replay/policy.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include <fmt/core.h>

namespace pgnkit::replay {

void Policy::add(std::string_view pattern, std::optional<Severity> severity) {
  Rule rule{nullptr, {}, severity};
  if (pattern != "warnings") {
    const std::string_view code_name = pattern.substr(0, pattern.find('/'));
    const auto code = std::ranges::find(known_, code_name, &Code::name);
    if (code == known_.end()) {
      std::string names;
      for (const Code* known : known_) names += fmt::format("{}, ", known->name);
      throw std::invalid_argument(
          fmt::format("no finding is called '{}'; the codes are {}and 'warnings' stands for every warning",
                      code_name, names));
    }
    rule.code = *code;
    if (code_name != pattern) {
      rule.reason = pattern.substr(code_name.size() + 1);
      const std::string_view reasons = rule.code->reasons;
      if (rule.reason.empty() ||
          fmt::format(" {} ", reasons).find(" " + rule.reason + " ") == std::string::npos) {
        throw std::invalid_argument(fmt::format("{} has no reason '{}'; its reasons are: {}", code_name,
                                                rule.reason, reasons.empty() ? "none" : reasons));
      }
    }
  }
  const auto specificity = [](const Rule& of) { return of.code == nullptr ? 0 : of.reason.empty() ? 1 : 2; };
  rules_.insert(std::ranges::upper_bound(rules_, specificity(rule), {}, specificity), rule);
}

std::optional<Severity> Policy::severity_of(const Code& code, std::string_view reason) const {
  for (const Rule& rule : rules_ | std::views::reverse) {
    const bool fits = rule.code == nullptr
                          ? code.severity == Severity::warning
                          : rule.code == &code && (rule.reason.empty() || rule.reason == reason);
    if (fits) return rule.severity;
  }
  return code.severity;
}

}  // namespace pgnkit::replay
