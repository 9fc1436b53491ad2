#include "convert/convert.h"

#include <memory>
#include <utility>

#include "convert/formats.h"
#include "convert/json_input.h"

namespace pgnkit::convert {
namespace {

class ConvertSink final : public archive::GameSink {
 public:
  ConvertSink(const Options& options, const Listener& listener, Totals& totals)
      : options_(options),
        listener_(listener),
        totals_(totals),
        format_(make_format(options)),
        only_sound_games_(options.skip_invalid || !format_->carries_faults()) {}

  void add(record::Record& record) override {
    if (only_sound_games_) {
      const replay::Verdict& verdict = record.verdict();
      // A fault that the user allows may still have hidden moves.
      if (verdict.valid != true || !verdict.whole) {
        ++(verdict.valid ? part_.faulty : part_.not_checked);
        return;
      }
      if (options_.to == To::uci || options_.to == To::san) {
        part_.other_starts += static_cast<int>(!verdict.start.repeats(chess::Position::start()));
      }
    }
    ++part_.written;
    part_.oversized += static_cast<int>(record.game().oversized);
    format_->write(text_, record);
  }

  batch::Flow merge(const batch::Chunk& /*chunk*/) override {
    const bool opens_array = options_.to == To::json && totals_.written == 0;
    if (!text_.empty()) listener_.write(text_.view().substr(opens_array ? 1 : 0));
    text_.clear();
    for (const auto count : {&Totals::written, &Totals::faulty, &Totals::not_checked, &Totals::oversized,
                             &Totals::other_starts}) {
      totals_.*count += std::exchange(part_.*count, 0);
    }
    return batch::Flow::go_on;
  }

 private:
  const Options& options_;
  const Listener& listener_;
  Totals& totals_;
  std::unique_ptr<Format> format_;
  bool only_sound_games_;
  Totals part_;
  text::Buffer text_;
};

}  // namespace

void validate(const Options& options) { make_format(options); }

Totals convert_games(archive::Reading reading, const Options& options, const Listener& listener) {
  const std::unique_ptr<Format> format = make_format(options);
  reading.provide(format->needs());
  text::Buffer header;
  format->write_header(header);
  listener.write(options.to == To::json ? "[" : header.view());

  Totals totals;
  const auto make_sink = [&] { return std::make_unique<ConvertSink>(options, listener, totals); };
  if (options.from == From::pgn) {
    archive::read_games(reading, make_sink);
  } else {
    read_json_games(reading, options.from, make_sink,
                    [&](std::string_view source, text::Place place, std::string_view cause) {
                      ++totals.bad_records;
                      listener.on_bad_record(source, place, cause);
                    });
  }
  if (options.to == To::json) listener.write("\n]\n");
  return totals;
}

}  // namespace pgnkit::convert
