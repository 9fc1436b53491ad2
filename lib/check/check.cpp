#include "check/check.h"

#include <memory>

#include "check/draw_report.h"
#include "check/suggestions.h"
#include "record/json.h"
#include "report/game_report.h"

namespace pgnkit::check {
namespace {

class CheckSink final : public archive::GameSink {
 public:
  CheckSink(const Options& options, Summary& total, const std::function<void(std::string_view)>& write)
      : options_(options),
        total_(total),
        write_(write),
        part_(options.warnings),
        json_(record::choose_game_fields(record::verdict_field_names)) {}

  void add(record::Record& record) override {
    const replay::Verdict& verdict = record.verdict();
    counts_.add(verdict);
    const bool lists_draws = options_.draws && verdict.draws.any();
    if (options_.format == Format::text) {
      Suggester suggester(record);
      for (const replay::Finding& finding : verdict.findings) {
        part_.add(finding, [&](text::Buffer& out) {
          report::write_diagnostic(out, finding, record, options_.style);
          if (options_.suggest) suggester.write_text(out, finding, options_.style.palette);
        });
      }
      if (lists_draws) write_draws(part_.text(), record, options_.style.palette);
      return;
    }
    for (const replay::Finding& finding : verdict.findings) part_.count(finding);
    if (options_.format == Format::ndjson &&
        (options_.every_game || lists_draws || !verdict.findings.empty())) {
      json_.write(part_.text(), record);
      if (options_.suggest) Suggester(record).write_json(part_.text());
      part_.text() << '\n';
    }
  }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override {
    part_.merge_into(total_.findings, write_);
    total_.counts += std::exchange(counts_, {});
    return batch::Flow::go_on;
  }

 private:
  const Options& options_;
  Summary& total_;
  const std::function<void(std::string_view)>& write_;
  Counts counts_;
  report::ReportPart part_;
  record::JsonWriter json_;
};

}  // namespace

Summary check_games(const archive::Reading& reading, const Options& options,
                    const std::function<void(std::string_view)>& write) {
  Summary summary;
  summary.failed_sources =
      archive::read_games(reading, [&] { return std::make_unique<CheckSink>(options, summary, write); });
  return summary;
}

}  // namespace pgnkit::check
