#include "positions/reader.h"

#include <algorithm>
#include <utility>

#include "archive/recognise.h"
#include "pgn/typography.h"
#include "positions/line.h"
#include "text/lines.h"

namespace pgnkit::positions {
namespace {

class LineCutter final : public batch::Cutter {
 public:
  Cut cut(std::string_view pending, bool at_end) override {
    if (!recognised_) {
      if (pending.size() < archive::head_bytes && !at_end) return {};
      refuse_other_formats(pending.substr(0, archive::head_bytes));
      recognised_ = true;
    }
    // CRLF is one line end, so it stays in one chunk.
    if (!at_end && pending.ends_with('\r')) pending.remove_suffix(1);
    if (overflowing_) return {rest_of_line(pending), true};
    if (at_end) return {pending.size()};
    if (const std::size_t whole_lines = text::line_start(pending, pending.size()); whole_lines != 0)
      return {whole_lines};
    overflowing_ = pending.size() > longest_line;
    return {overflowing_ ? pending.size() : 0};
  }

 private:
  static void refuse_other_formats(std::string_view head) {
    archive::refuse_non_text(head, "FEN or EPD");
    if (head.substr(pgn::skip_blanks(head, 0)).starts_with("[Event "))
      throw batch::Refusal(
          "this is PGN; pgn-check checks that, and pgn-convert --to fen lists its positions");
  }

  std::size_t rest_of_line(std::string_view pending) {
    const std::size_t end = text::line_end(pending, 0);
    if (end == pending.size()) return end;
    overflowing_ = false;
    return end + (pending.substr(end).starts_with("\r\n") ? 2 : 1);
  }

  bool recognised_ = false;
  bool overflowing_ = false;
};

class LineWorker final : public batch::Worker {
 public:
  explicit LineWorker(std::unique_ptr<LineSink> sink) : sink_(std::move(sink)) {}

  batch::Tally scan(const batch::Chunk& chunk) override {
    return {.line_ends = text::count_line_ends(chunk.text)};
  }

  void process(const batch::Chunk& chunk) override {
    if (chunk.overflow) return;
    // The stump at which a source broke off is no fault of its line.
    const std::size_t size =
        chunk.broken ? text::line_start(chunk.text, chunk.text.size()) : chunk.text.size();
    sink_->add(chunk.source, {chunk.text.substr(0, size), chunk.before.line_ends + 1});
  }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override { return sink_->merge(); }

 private:
  std::unique_ptr<LineSink> sink_;
};

}  // namespace

std::size_t Lines::find(char character) const { return std::min(text_.find(character, at_), text_.size()); }

bool Lines::next() {
  if (at_ >= text_.size()) return false;
  if (feed_ < at_) feed_ = find('\n');
  if (return_ < at_) return_ = find('\r');
  const std::size_t end = std::min(feed_, return_);
  line_ = text_.substr(at_, end - at_);
  at_ = (return_ + 1 == feed_ ? feed_ : end) + 1;
  ++number_;
  return true;
}

std::size_t read_lines(const batch::Settings& settings,
                       const std::function<std::unique_ptr<LineSink>()>& make_sink) {
  return batch::run({.extensions = extensions(),
                     .make_cutter = [] { return std::make_unique<LineCutter>(); },
                     .make_worker = [&] { return std::make_unique<LineWorker>(make_sink()); }},
                    settings);
}

}  // namespace pgnkit::positions
