#include "positions/summary.h"

#include <string_view>
#include <utility>

#include "text/decimal.h"

namespace pgnkit::positions {
namespace {

struct Label {
  std::string_view key;
  std::string_view words;
};

constexpr auto outlook_labels =
    std::to_array<Label>({{"both", "both sides can"},
                          {"white_only", "only White can"},
                          {"black_only", "only Black can"},
                          {"dead", "neither can: a dead position"},
                          {"undecided", "undecided for a side; --budget searches further"}});

Outlook outlook_of(const Prospects& prospects) {
  using winnable::Answer;
  const Answer white = prospects[chess::white].answer;
  const Answer black = prospects[chess::black].answer;
  if (white == Answer::undecided || black == Answer::undecided) return Outlook::undecided;
  if (white == Answer::yes) return black == Answer::yes ? Outlook::both : Outlook::white_only;
  return black == Answer::yes ? Outlook::black_only : Outlook::dead;
}

}  // namespace

void Counts::add(const Prospects& prospects) { ++outlooks[static_cast<std::size_t>(outlook_of(prospects))]; }

Counts& Counts::operator+=(const Counts& other) {
  valid += other.valid;
  faulty += other.faulty;
  for (std::size_t i = 0; i < outlooks.size(); ++i) outlooks[i] += other.outlooks[i];
  return *this;
}

void write_summary(text::Buffer& out, const Summary& summary, report::Warnings warnings,
                   const report::Palette& palette) {
  const Counts& counts = summary.counts;
  out << (counts.faulty != 0 || summary.failed_sources != 0 ? palette.red : palette.green)
      << text::counted(counts.valid + counts.faulty, "position", "positions") << ": "
      << text::grouped(counts.valid) << " valid, " << text::grouped(counts.faulty) << " faulty";
  if (summary.failed_sources != 0)
    out << "; " << text::counted(summary.failed_sources, "input", "inputs")
        << " could not be read to the end";
  out << palette.plain << '\n';
  report::write_counts(out, summary.findings, warnings, palette);
  for (std::size_t i = 0; i < counts.outlooks.size(); ++i) {
    if (counts.outlooks[i] == 0) continue;
    out.format("{:>9}  {}{:<7}{}  {}\n", text::grouped(counts.outlooks[i]), palette.cyan, "mate",
               palette.plain, outlook_labels[i].words);
  }
}

void write_summary_as_json(text::Buffer& out, const Summary& summary) {
  const Counts& counts = summary.counts;
  out.format(R"({{"positions":{},"valid":{},"faulty":{},"failed_inputs":{},"findings":)",
             counts.valid + counts.faulty, counts.valid, counts.faulty, summary.failed_sources);
  report::write_counts_as_json(out, summary.findings);
  if (summary.analysed) {
    std::string_view lead = R"(,"can_mate":{")";
    for (std::size_t i = 0; i < counts.outlooks.size(); ++i)
      out << std::exchange(lead, ",\"") << outlook_labels[i].key << "\":" << counts.outlooks[i];
    out << '}';
  }
  out << "}\n";
}

}  // namespace pgnkit::positions
