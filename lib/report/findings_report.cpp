#include "report/findings_report.h"

#include "text/decimal.h"

namespace pgnkit::report {

void write_counts(text::Buffer& out, const KindCounts& counts, Warnings warnings, const Palette& palette) {
  for (const auto& [kind, count] : counts) {
    const bool error = kind.severity == replay::Severity::error;
    out.format("{:>9}  {}{:<7}{}  {}{}{}", text::grouped(count), error ? palette.red : palette.yellow,
               name(kind.severity), palette.plain, kind.code, kind.reason.empty() ? "" : "/", kind.reason);
    if (!error && warnings == Warnings::fold && count > warnings_shown) {
      out << " (the first " << warnings_shown << " are shown; --all shows all)";
    }
    out << '\n';
  }
}

void write_counts_as_json(text::Buffer& out, const KindCounts& counts) {
  std::string_view separator;
  out << '[';
  for (const auto& [kind, count] : counts) {
    out.format(R"({}{{"severity":"{}","code":"{}","reason":{},"count":{}}})", std::exchange(separator, ","),
               name(kind.severity), kind.code,
               kind.reason.empty() ? "null" : fmt::format("\"{}\"", kind.reason), count);
  }
  out << ']';
}

}  // namespace pgnkit::report
