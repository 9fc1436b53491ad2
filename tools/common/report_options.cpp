#include "common/report_options.h"

#include "common/outputs.h"

namespace pgnkit::tools {

using report::Format;
using report::Warnings;

ReportOptions::ReportOptions(CommandLine& command) {
  command.group("Report");
  command.choice<Format>("format", "FORMAT", "the report's form (default: by the extension of -o, or text)",
                         format_, {{"text", Format::text}, {"ndjson", Format::ndjson}});
  command.choice<Form>("summary", "FORMAT", "write nothing but the summary", summary_,
                       {{"text", Form::text}, {"json", Form::json}});
}

Format ReportOptions::format(const Session& session) const {
  if (summary_) return Format::none;
  return format_.value_or(names_json(session.output_path()) ? Format::ndjson : Format::text);
}

Warnings ReportOptions::warnings(const Session& session, bool show_all) const {
  if (session.quiet()) return Warnings::hide;
  return show_all || format(session) != Format::text ? Warnings::show : Warnings::fold;
}

}  // namespace pgnkit::tools
