#include "inspect/request.h"

#include <memory>
#include <utility>

#include "positions/line.h"
#include "positions/reader.h"

namespace pgnkit::inspect {
namespace {

class FirstLines final : public positions::LineSink {
 public:
  FirstLines(std::vector<std::string>& found, std::size_t most) : found_(found), most_(most) {}

  void add(std::string_view /*source*/, positions::Lines lines) override { lines_ = lines; }

  batch::Flow merge() override {
    while (found_.size() < most_ && lines_.next()) {
      if (positions::holds_position(lines_.line())) found_.emplace_back(lines_.line());
    }
    return found_.size() < most_ ? batch::Flow::go_on : batch::Flow::stop;
  }

 private:
  std::vector<std::string>& found_;
  std::size_t most_;
  positions::Lines lines_{{}, 1};
};

}  // namespace

GameReading read_game(std::string_view fen, std::string_view moves, chess::Variant variant) {
  GameReading reading;
  Game game{.variant = variant, .moves = {}};
  if (fen != "start" && fen != "startpos") {
    const positions::Line line(fen, {.variant = variant});
    reading.fen_findings = line.findings();
    bool usable = line.position().has_value();
    for (replay::Finding& finding : reading.fen_findings) {
      if (finding.code == &positions::codes::bad_fen) usable = false;
      if (finding.code != &positions::codes::bad_fen && line.position())
        finding.severity = replay::Severity::warning;
    }
    if (!usable) return reading;
    game.start = *line.position();
  }
  positions::MovesReading played = positions::read_moves(game.start, moves, positions::Series::line);
  game.moves = std::move(played.moves);
  reading.move_findings = std::move(played.findings);
  for (replay::Finding& finding : reading.move_findings) finding.severity = replay::Severity::error;
  if (reading.move_findings.empty()) reading.game = std::move(game);
  return reading;
}

std::vector<std::string> first_positions(const batch::Settings& settings, std::size_t most) {
  std::vector<std::string> found;
  positions::read_lines(settings, [&] { return std::make_unique<FirstLines>(found, most); });
  return found;
}

}  // namespace pgnkit::inspect
