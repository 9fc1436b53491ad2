// --format and --summary, as pgn-check and fen-check share them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/command_line.h"
#include "common/session.h"
#include "report/findings_report.h"
#include "text/buffer.h"

namespace pgnkit::tools {

class ReportOptions {
 public:
  /// Opens the group "Report".
  explicit ReportOptions(CommandLine& command);

  bool summary_only() const { return summary_.has_value(); }

  // After parsing.
  report::Format format(const Session& session) const;
  report::Warnings warnings(const Session& session, bool show_all) const;

  /// `Summary` has `write_summary` and `write_summary_as_json`. A report in text closes with it. Beside
  /// other output it goes to stderr.
  template <typename Summary>
  void close(Session& session, const Summary& summary, report::Warnings warnings, bool beside_output) const {
    text::Buffer closing;
    if (summary_ == Form::json) {
      write_summary_as_json(closing, summary);
      session.write(closing.view());
    } else if (beside_output) {
      write_summary(closing, summary, warnings, session.stderr_palette());
      session.remark(closing.view());
    } else if (summary_ || !session.quiet()) {
      write_summary(closing, summary, warnings, session.palette());
      session.write(closing.view());
    }
  }

 private:
  enum class Form : std::uint8_t { text, json };

  std::optional<report::Format> format_;
  std::optional<Form> summary_;
};

}  // namespace pgnkit::tools
