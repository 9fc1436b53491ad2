#include "repair/fix.h"

#include <filesystem>
#include <memory>
#include <set>
#include <utility>

#include "io/error.h"
#include "io/listing.h"
#include "io/names.h"
#include "repair/fixer.h"
#include "repair/in_place.h"
#include "report/game_report.h"
#include "text/decimal.h"
#include "text/encoding.h"
#include "text/json.h"

namespace pgnkit::repair {
namespace {

void log_as_text(text::Buffer& out, record::Record& record, const Edit& edit, std::string_view old_text) {
  const auto shown = [](std::string_view bytes) { return "'" + text::printable(text::trimmed(bytes)) + "'"; };
  report::write_location(out, record.source(), record.place_of(edit.offset), {});
  out << name(edit.kind) << ": ";
  if (edit.kind == Kind::encoding && text::to_utf8(old_text) == edit.text) {
    out << shown(text::shortened(edit.text, 60)) << " is now in UTF-8\n";
  } else if (old_text.empty()) {
    out << "added " << shown(edit.text) << '\n';
  } else if (text::trimmed(edit.text).empty()) {
    out << "removed " << (edit.kind == Kind::encoding ? "an unusual blank" : shown(old_text)) << '\n';
  } else {
    out << shown(old_text) << " -> " << shown(edit.text) << '\n';
  }
}

void log_as_json(text::Buffer& out, record::Record& record, const Edit& edit, std::string_view old_text) {
  const text::Place place = record.place_of(edit.offset);
  out << R"({"source":)" << text::JsonString{record.source()} << R"(,"index":)" << record.index()
      << R"(,"offset":)" << record.byte_offset() + edit.offset - record.game().start << R"(,"length":)"
      << edit.length << R"(,"line":)" << place.known_line() << R"(,"column":)" << place.column
      << R"(,"kind":")" << name(edit.kind) << R"(","old":)" << text::JsonString{old_text} << R"(,"new":)"
      << text::JsonString{edit.text} << "}\n";
}

class FixSink final : public archive::GameSink {
 public:
  FixSink(const archive::Reading& reading, const Options& options, Destination& destination, Summary& total)
      : options_(options),
        destination_(destination),
        total_(total),
        fixer_(options.kinds, reading.replay, reading.letters) {}

  void add(record::Record& record) override {
    const pgn::Game& game = record.game();
    Repair repair = fixer_.fix(record);
    ++part_.games;
    part_.fixed += static_cast<int>(repair.status == Status::fixed);
    part_.faulty += static_cast<int>(repair.status == Status::faulty);
    part_.not_checked += static_cast<int>(repair.status == Status::not_checked);
    if (options_.remarks) remark_on(record, repair.status);
    for (Edit& edit : repair.edits) {
      ++part_.edits[static_cast<std::size_t>(edit.kind)];
      const auto log = options_.log_format == LogFormat::text ? log_as_text : log_as_json;
      if (options_.log) log(log_, record, edit, game.source.substr(edit.offset, edit.length));
      edits_.push_back(std::move(edit));
    }
    if (repair.status != Status::fixed) return pass_through(game);
    stretches_.push_back(
        {{.text = game.text(), .head = repair.head, .tail = repair.tail}, repair.edits.size()});
  }

  void reject(record::Record& record) override { pass_through(record.game()); }

  void add_leftover(const batch::Chunk& chunk, std::string_view text) override {
    stretches_.push_back({splice::leftover_piece(chunk, text)});
  }

  batch::Flow merge(const batch::Chunk& chunk) override {
    if (chunk.byte_offset == 0) destination_.begin_source(chunk.source);
    std::span<const Edit> edits = edits_;
    for (auto& [piece, count] : stretches_) {
      const std::size_t begin = piece.text.data() - chunk.text.data();
      piece.byte_offset = chunk.byte_offset + begin;
      destination_.begin_piece(piece);
      walk_edits(
          chunk.text.substr(0, begin + piece.text.size()), begin, edits.first(count),
          [&](std::string_view text) { destination_.keep(text); },
          [&](std::string_view old_text, std::string_view new_text) {
            destination_.replace(old_text, new_text);
          });
      edits = edits.subspan(count);
    }
    if (!log_.empty()) options_.log(log_.view());
    if (!remarks_.empty()) options_.remarks(remarks_.view());
    total_ += std::exchange(part_, {});
    edits_.clear();
    stretches_.clear();
    log_.clear();
    remarks_.clear();
    return batch::Flow::go_on;
  }

 private:
  struct Stretch {
    splice::Piece piece;
    std::size_t edits = 0;
  };

  void pass_through(const pgn::Game& game) {
    stretches_.push_back(
        {{.text = game.text(), .head = splice::head_of(game), .tail = splice::tail_of(game)}});
  }

  void remark_on(record::Record& record, Status status) {
    if (status == Status::withheld) {
      report::write_location(remarks_, record.source(), record.place_of(record.game().start),
                             options_.style.palette);
      remarks_ << text::printable(report::describe_game(record))
               << " stays as it is, since its repairs could not be confirmed\n";
    }
    if (status != Status::faulty) return;
    for (const replay::Finding& finding : record.verdict().findings) {
      if (finding.severity == replay::Severity::error)
        report::write_diagnostic(remarks_, finding, record, options_.style);
    }
  }

  const Options& options_;
  Destination& destination_;
  Summary& total_;
  Fixer fixer_;
  Summary part_;
  std::vector<Stretch> stretches_;
  std::vector<Edit> edits_;
  text::Buffer log_;
  text::Buffer remarks_;
};

/// Why the file was left unchanged, or nothing if its summary was added to `total`.
std::string fix_file(archive::Reading reading, const Options& options, const std::string& path,
                     Summary& total) {
  std::string failure;
  reading.settings.inputs = {path};
  reading.settings.on_failure = [&](std::string_view /*source*/, std::string_view cause) { failure = cause; };
  try {
    InPlace file(path);
    const Summary summary = fix_games(std::move(reading), options, file);
    if (summary.failed_sources != 0) return failure;
    file.commit();
    total += summary;
  } catch (const io::Error& error) {
    failure = error.what();
    if (failure.starts_with(path + ": ")) failure.erase(0, path.size() + 2);
  }
  return failure;
}

}  // namespace

Summary& Summary::operator+=(const Summary& other) {
  games += other.games;
  fixed += other.fixed;
  faulty += other.faulty;
  not_checked += other.not_checked;
  failed_sources += other.failed_sources;
  for (std::size_t kind = 0; kind < edits.size(); ++kind) edits[kind] += other.edits[kind];
  return *this;
}

Summary fix_games(archive::Reading reading, const Options& options, Destination& destination) {
  reading.provide(record::Needs::notation);
  Summary summary;
  summary.failed_sources = archive::read_games(
      reading, [&] { return std::make_unique<FixSink>(reading, options, destination, summary); });
  destination.finish();
  return summary;
}

Summary fix_files_in_place(const archive::Reading& reading, const Options& options) {
  Summary total;
  std::set<std::filesystem::path> done;
  for (const io::Input& input : io::list_inputs(reading.settings.inputs, io::pgn_extensions())) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(input.path, error);
    if (!error && !done.insert(real).second) continue;
    const std::string failure =
        input.failure.empty() ? fix_file(reading, options, input.path, total) : input.failure;
    if (failure.empty()) continue;
    ++total.failed_sources;
    if (reading.settings.on_failure)
      reading.settings.on_failure(input.path,
                                  input.failure.empty() ? failure + " (left unchanged)" : failure);
  }
  return total;
}

void write_summary(text::Buffer& out, const Summary& summary, const report::Palette& palette) {
  const std::uint64_t sound = summary.games - summary.fixed - summary.faulty - summary.not_checked;
  out << (summary.faulty != 0 || summary.failed_sources != 0 ? palette.red : palette.green)
      << text::counted(summary.games, "game", "games") << ": " << text::grouped(summary.fixed) << " fixed, "
      << text::grouped(sound) << " already valid, " << text::grouped(summary.faulty) << " still faulty";
  if (summary.not_checked != 0) out << ", " << text::grouped(summary.not_checked) << " not checked";
  if (summary.failed_sources != 0)
    out << "; " << text::counted(summary.failed_sources, "input", "inputs") << " failed";
  out << palette.plain << '\n';
  for (std::size_t kind = 0; kind < summary.edits.size(); ++kind) {
    if (summary.edits[kind] != 0)
      out.format("{:>9}  {}\n", text::grouped(summary.edits[kind]), kind_names[kind]);
  }
}

}  // namespace pgnkit::repair
