// Counts findings by kind, and keeps thousands of like warnings from burying the errors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "replay/finding.h"
#include "report/diagnostic.h"
#include "text/buffer.h"

namespace pgnkit::report {

/// How many warnings of one code and reason are shown.
inline constexpr std::uint64_t warnings_shown = 10;

enum class Format : std::uint8_t { text, ndjson, none };
enum class Warnings : std::uint8_t { hide, fold, show };

struct Kind {
  replay::Severity severity;
  std::string_view code;
  std::string_view reason;

  static Kind of(const replay::Finding& finding) {
    return {finding.severity, finding.code->name, finding.reason};
  }
  /// Errors come first.
  bool operator<(const Kind& other) const {
    return std::tie(other.severity, code, reason) < std::tie(severity, other.code, other.reason);
  }
};

using KindCounts = std::map<Kind, std::uint64_t>;

/// One chunk's share of a report: its text, and the counts of its findings.
class ReportPart {
 public:
  explicit ReportPart(Warnings warnings) : warnings_(warnings) {}

  /// Counts a finding, and has `write` put it in the buffer unless it is sure to be folded away.
  template <typename Write>
  void add(const replay::Finding& finding, Write write) {
    const Kind kind = Kind::of(finding);
    const std::uint64_t nth = ++counts_[kind];
    const bool may_fold = finding.severity == replay::Severity::warning && warnings_ != Warnings::show;
    if (may_fold && (warnings_ == Warnings::hide || nth > warnings_shown)) return;
    const std::size_t begin = text_.size();
    write(text_);
    if (may_fold) foldable_.push_back({kind, nth, begin, text_.size()});
  }
  void count(const replay::Finding& finding) { ++counts_[Kind::of(finding)]; }

  /// For what is always shown.
  text::Buffer& text() { return text_; }

  /// Adds the counts to `total`, hands `write` what is still to be shown, and clears the part.
  template <typename Write>
  void merge_into(KindCounts& total, const Write& write) {
    std::size_t shown = 0;
    for (const Foldable& entry : foldable_) {
      if (total[entry.kind] + entry.nth <= warnings_shown) continue;
      if (entry.begin > shown) write(text_.view().substr(shown, entry.begin - shown));
      shown = entry.end;
    }
    if (shown < text_.size()) write(text_.view().substr(shown));
    for (const auto& [kind, count] : counts_) total[kind] += count;
    counts_.clear();
    foldable_.clear();
    text_.clear();
  }

 private:
  struct Foldable {
    Kind kind;
    std::uint64_t nth;
    std::size_t begin, end;
  };

  Warnings warnings_;
  KindCounts counts_;
  std::vector<Foldable> foldable_;
  text::Buffer text_;
};

/// A line for each kind, with its count and how many were folded away.
void write_counts(text::Buffer& out, const KindCounts& counts, Warnings warnings, const Palette& palette);

/// [{"severity":"error","code":"syntax","reason":"stray-brace","count":2}]
void write_counts_as_json(text::Buffer& out, const KindCounts& counts);

}  // namespace pgnkit::report
