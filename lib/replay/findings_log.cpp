#include "replay/findings_log.h"

#include <fmt/core.h>

#include "text/encoding.h"

namespace pgnkit::replay {

std::string quoted(std::string_view text) { return fmt::format("'{}'", text::shortened(text, 40)); }

void FindingsLog::add(Finding finding) {
  const std::optional<Severity> severity = policy_.severity_of(*finding.code, finding.reason);
  if (!severity || ++counts_[static_cast<std::size_t>(*severity)] > most_findings) return;
  finding.severity = *severity;
  findings_.push_back(std::move(finding));
}

}  // namespace pgnkit::replay
