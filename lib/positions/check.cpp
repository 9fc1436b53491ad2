#include "positions/check.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "positions/line_report.h"
#include "positions/normalize.h"
#include "positions/reader.h"
#include "text/json.h"

namespace pgnkit::positions {
namespace {

// An analysis can take a second, so small chunks keep the output and the progress bar moving.
constexpr std::size_t analysis_block_bytes = std::size_t{16} * 1024;

using Analyzers = tbb::enumerable_thread_specific<winnable::Analyzer>;

class CheckSink final : public LineSink {
 public:
  CheckSink(const Options& options, const Outputs& outputs, Analyzers& analyzers, Summary& total)
      : options_(options),
        outputs_(outputs),
        analyzers_(analyzers),
        total_(total),
        writes_lines_(options.normalize && options.format == Format::text),
        part_(options.warnings) {}

  void add(std::string_view source, Lines lines) override {
    const std::vector<Prospects> analyses = options_.winnable ? analyse(lines) : std::vector<Prospects>{};
    auto next_analysis = analyses.begin();
    while (lines.next()) {
      if (holds_position(lines.line())) {
        const Line line(lines.line(), options_.rules);
        add_line(line, {source, lines.number()},
                 options_.winnable && line.position() ? &*next_analysis++ : nullptr);
      } else if (writes_lines_) {
        lines_ << lines.line().substr(std::min(lines.line().find('#'), lines.line().size())) << '\n';
      }
    }
  }

  batch::Flow merge() override {
    part_.merge_into(total_.findings, std::cref(outputs_.report));
    if (!lines_.empty()) outputs_.lines(lines_.view());
    lines_.clear();
    total_.counts += std::exchange(counts_, {});
    return batch::Flow::go_on;
  }

 private:
  /// Each question is a task of its own, so idle threads help even when this chunk is the only one.
  std::vector<Prospects> analyse(Lines lines) const {
    std::vector<chess::Position> playable;
    while (lines.next()) {
      if (!holds_position(lines.line())) continue;
      if (const Line line(lines.line(), options_.rules); line.position())
        playable.push_back(*line.position());
    }
    std::vector<Prospects> analyses(playable.size());
    const auto answer = [&](std::size_t question) {
      const auto side = static_cast<chess::Color>(question % 2);
      analyses[question / 2][side] = analyzers_.local().can_mate(playable[question / 2], side);
    };
    tbb::parallel_for(std::size_t{0}, 2 * playable.size(), answer, tbb::simple_partitioner{});
    return analyses;
  }

  void add_line(const Line& line, Origin origin, const Prospects* prospects) {
    ++(line.valid() ? counts_.valid : counts_.faulty);
    if (prospects != nullptr) counts_.add(*prospects);
    if (options_.format != Format::text) {
      for (const replay::Finding& finding : line.findings()) part_.count(finding);
      const bool wanted =
          options_.every_line || options_.normalize || options_.winnable || !line.findings().empty();
      if (options_.format == Format::ndjson && wanted) write_record(part_.text(), line, origin, prospects);
      return;
    }
    for (const replay::Finding& finding : line.findings()) {
      part_.add(finding, [&](text::Buffer& out) {
        write_diagnostic(out, finding, line.text(), origin, options_.style);
      });
    }
    if (prospects != nullptr)
      write_prospects(part_.text(), *prospects, *line.position(), origin, options_.style.palette);
    if (writes_lines_ && line.valid()) {
      write_normalized(lines_, line);
      lines_ << '\n';
    }
  }

  void write_record(text::Buffer& out, const Line& line, Origin origin, const Prospects* prospects) {
    write_json_members(out << '{', line, origin);
    if (options_.normalize) {
      scratch_.clear();
      if (line.valid()) write_normalized(scratch_, line);
      out << R"(,"normalized":)"
          << (line.valid() ? std::optional{text::JsonString{scratch_.view()}} : std::nullopt);
    }
    if (prospects != nullptr) write_json_members(out << ',', *prospects, *line.position());
    out << "}\n";
  }

  const Options& options_;
  const Outputs& outputs_;
  Analyzers& analyzers_;
  Summary& total_;
  bool writes_lines_;
  Counts counts_;
  report::ReportPart part_;
  text::Buffer lines_;
  text::Buffer scratch_;
};

}  // namespace

Summary check_lines(batch::Settings settings, const Options& options, const Outputs& outputs) {
  Options settled = options;
  // Only the start of an overlong line is held, so it cannot be copied, and its loss must be told.
  if (options.normalize) settled.rules.policy.deny("limit-exceeded/line-length");
  if (options.winnable) settings.block_bytes = std::min(settings.block_bytes, analysis_block_bytes);

  Analyzers analyzers([&] { return winnable::Analyzer(options.budget); });
  Summary summary;
  summary.analysed = options.winnable;
  summary.failed_sources =
      read_lines(settings, [&] { return std::make_unique<CheckSink>(settled, outputs, analyzers, summary); });
  return summary;
}

}  // namespace pgnkit::positions
