#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "chess/fen.h"
#include "chess/wording.h"
#include "inspect/inspection_report.h"
#include "positions/move_text.h"
#include "text/decimal.h"

namespace pgnkit::inspect {
namespace {

constexpr std::size_t label_width = 10;
constexpr std::size_t page_width = 80;
constexpr std::size_t longest_ordinary_mate = 10;  // plies

/// The last space that leaves a row within `width`, and no move number without its move.
std::size_t row_end(std::string_view words, std::size_t width) {
  if (words.size() <= width) return std::string_view::npos;
  const std::size_t end = words.rfind(' ', width);
  return words.substr(0, end).ends_with('.') ? words.rfind(' ', end - 1) : end;
}

/// Labelled rows, whose text is wrapped between words.
class Sheet {
 public:
  Sheet(text::Buffer& out, const report::Palette& palette) : out_(out), palette_(palette) {}

  /// A label that was given last is not shown again.
  void row(std::string_view label, std::string_view words, std::size_t width = page_width - label_width) {
    do {
      const std::size_t end = row_end(words, width);
      out_.format("{}{:<{}}{}{}\n", palette_.bold, label == last_label_ ? "" : label, label_width,
                  palette_.plain, words.substr(0, end));
      words.remove_prefix(end == std::string_view::npos ? words.size() : end + 1);
      last_label_ = label;
    } while (!words.empty());
  }

 private:
  text::Buffer& out_;
  const report::Palette& palette_;
  std::string_view last_label_;
};

std::string status_of(const Inspection& inspection) {
  const chess::Position& position = inspection.position;
  const std::string_view status = inspection.status();
  const std::string_view mover = chess::player_name(position.turn());
  if (status == "checkmate")
    return fmt::format("checkmate: {} has won", chess::player_name(~position.turn()));
  if (status == "stalemate") return fmt::format("drawn: {} is stalemated", mover);
  if (status == "insufficient-material") return "drawn: neither side has the material to mate";
  if (status == "dead-position") return "drawn: a dead position, in which neither side can mate";
  if (!inspection.forced_draw)
    return fmt::format("{} to move{}", mover, status == "check" ? ", in check" : "");
  const std::uint32_t ply = inspection.forced_draw->ply;
  return fmt::format("drawn by {}{}", status == "fivefold" ? "fivefold repetition" : "the 75-move rule",
                     ply == 0 ? "" : fmt::format(" after ply {}", ply));
}

std::string describe(const Claim& claim, chess::Color mover) {
  const std::string_view rule =
      claim.rule == Claim::Rule::threefold ? "threefold repetition" : "the fifty-move rule";
  return fmt::format("{} can claim a draw by {}{}{}", chess::player_name(mover), rule,
                     claim.by_playing.empty() ? "" : ", declaring ", chess::listed(claim.by_playing, "or"));
}

std::string material_of(const chess::Board& board, chess::Color color) {
  std::string men;
  for (const chess::Role role :
       {chess::king, chess::queen, chess::rook, chess::bishop, chess::knight, chess::pawn})
    men.append(board.pieces(color, role).count(), chess::upper_letter(role));
  const int points = material_points(board, color);
  const int lead = points - material_points(board, ~color);
  return fmt::format("{} {} ({}{})", chess::player_name(color), men, points,
                     lead > 0 ? fmt::format(", {} up", lead) : "");
}

void write_moves(Sheet& sheet, const std::vector<LegalMove>& moves) {
  constexpr std::size_t columns = 4;
  sheet.row("Moves", text::counted(moves.size(), "legal move", "legal moves"));
  std::string row;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    row = fmt::format("{:<{}}{} ({})", row, i % columns * 17, moves[i].san, moves[i].uci);
    if (i % columns + 1 == columns || i + 1 == moves.size())
      sheet.row("Moves", std::exchange(row, {}), SIZE_MAX);
  }
}

}  // namespace

void write_text(text::Buffer& out, const Inspection& inspection, const report::Palette& palette) {
  const chess::Position& position = inspection.position;
  const chess::Board& board = position.board();
  out << chess::diagram(board) << '\n';
  Sheet sheet(out, palette);
  sheet.row("FEN", chess::to_fen(position), SIZE_MAX);
  if (!inspection.game.moves.empty())
    sheet.row("Played", positions::numbered(inspection.game.start, inspection.game.moves));
  sheet.row("Status", status_of(inspection));
  if (inspection.occurrences > 1)
    sheet.row("Status", fmt::format("this position has stood {} times", inspection.occurrences));
  for (const Claim& claim : inspection.claims) sheet.row("Draw", describe(claim, position.turn()));
  if (position.in_check()) sheet.row("Check", "from " + chess::describe(board, position.checkers()));
  for (const Pin& pin : inspection.pins)
    sheet.row("Pins", chess::describe(board, pin.piece) + " is pinned by " + chess::describe(board, pin.by));
  for (const chess::Color side : {chess::white, chess::black})
    sheet.row("Material", material_of(board, side));
  for (const chess::Color side : {chess::white, chess::black}) {
    const winnable::Verdict& verdict = inspection.prospects[side];
    std::string words = positions::describe(verdict, side);
    if (!verdict.line.empty()) words += " if both sides help";
    // Where both can mate, as in nearly any position, a long proof would only bury the rest.
    const bool is_ordinary = inspection.prospects[~side].answer == winnable::Answer::yes;
    if (!verdict.line.empty() && (!is_ordinary || verdict.line.size() <= longest_ordinary_mate))
      words += ": " + positions::numbered(position, verdict.line);
    if (verdict.answer == winnable::Answer::undecided)
      words +=
          " after " + text::counted(verdict.nodes, "position", "positions") + "; --budget searches further";
    sheet.row("Mate", words);
  }
  write_moves(sheet, inspection.legal_moves);
}

}  // namespace pgnkit::inspect
