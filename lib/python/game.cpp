#include "python/game.h"

#include <algorithm>
#include <stdexcept>

#include "chess/movegen.h"
#include "chess/san.h"
#include "chess/uci.h"
#include "inspect/inspection_report.h"
#include "inspect/request.h"
#include "positions/move_text.h"
#include "report/svg.h"

namespace pgnkit::python {
namespace {

[[noreturn]] void refuse(const replay::Finding& finding) {
  throw std::invalid_argument(fmt::format("{}: {}{}{}", finding.code->name, finding.message,
                                          finding.remedy.empty() ? "" : "; ", finding.remedy));
}

inspect::Game start_from(std::string_view fen, bool chess960) {
  const inspect::GameReading reading =
      inspect::read_game(fen, "", chess960 ? chess::Variant::chess960 : chess::Variant::standard);
  if (reading.game) return *reading.game;
  const auto error =
      std::ranges::find(reading.fen_findings, replay::Severity::error, &replay::Finding::severity);
  if (error == reading.fen_findings.end()) throw std::invalid_argument("bad-fen: this is not a position");
  refuse(*error);
}

}  // namespace

Game::Game(std::string_view fen, bool chess960)
    : history_(start_from(fen, chess960)), position_(history_.start) {}

Game Game::after(std::string_view moves) const {
  const positions::MovesReading reading = positions::read_moves(position_, moves, positions::Series::line);
  if (!reading.findings.empty()) refuse(reading.findings.front());
  Game next = *this;
  for (const chess::Move move : reading.moves) {
    next.history_.moves.push_back(move);
    next.position_.play(move);
  }
  return next;
}

std::vector<std::string> Game::played() const {
  return positions::to_sans(history_.start, history_.moves, positions::Series::line);
}

std::vector<std::pair<std::string, std::string>> Game::legal_moves() const {
  std::vector<std::pair<std::string, std::string>> moves;
  for (const chess::Move move : chess::legal_moves(position_))
    moves.emplace_back(to_string(chess::to_san(position_, move)), chess::to_uci(move, history_.variant));
  std::ranges::sort(moves);
  return moves;
}

std::string Game::svg(bool flipped) const {
  report::Drawing drawing{flipped ? chess::black : chess::white, std::nullopt};
  if (!history_.moves.empty()) drawing.last_move = history_.moves.back();
  return report::to_svg(position_, drawing);
}

std::string Game::inspection_as_json() const {
  text::Buffer json;
  inspect::write_json(json, inspect::inspect(history_));
  return std::string(json.view());
}

}  // namespace pgnkit::python
