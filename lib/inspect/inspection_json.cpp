#include <string>
#include <utility>

#include "chess/fen.h"
#include "inspect/inspection_report.h"
#include "positions/move_text.h"
#include "text/json.h"

namespace pgnkit::inspect {
namespace {

template <typename Items, typename Write>
void write_list(text::Buffer& out, std::string_view key, const Items& items, Write write) {
  std::string_view separator;
  out << ",\"" << key << "\":[";
  for (const auto& item : items) {
    out << std::exchange(separator, ",");
    write(item);
  }
  out << ']';
}

void write_material(text::Buffer& out, const chess::Board& board) {
  for (const chess::Color color : {chess::white, chess::black}) {
    out << (color == chess::white ? R"(,"material":{"white":{)" : R"(,"black":{)");
    for (const chess::Role role : chess::all_roles)
      out << '"' << name(role) << "\":" << board.pieces(color, role).count() << ',';
    out << R"("points":)" << material_points(board, color) << '}';
  }
  out << '}';
}

/// Eight strings from rank 8 down, with dots for empty squares.
void write_board(text::Buffer& out, const chess::Board& board) {
  write_list(out, "board", std::array{7, 6, 5, 4, 3, 2, 1, 0}, [&](int rank) {
    out << '"';
    for (const chess::Square square : chess::Bitboard::rank(rank))
      out << (board.occupied().contains(square) ? chess::letter(board.color_on(square), board.role_on(square))
                                                : '.');
    out << '"';
  });
}

}  // namespace

void write_json(text::Buffer& out, const Inspection& inspection) {
  const chess::Position& position = inspection.position;
  const Game& game = inspection.game;
  out.format(R"({{"fen":"{}","chess960":{},"turn":"{}","status":"{}")", chess::to_fen(position),
             game.variant == chess::Variant::chess960, name(position.turn()), inspection.status());
  write_board(out, position.board());
  write_list(out, "checkers", position.checkers(),
             [&](chess::Square square) { out << '"' << name(square) << '"'; });
  write_list(out, "pins", inspection.pins, [&](const Pin& pin) {
    out.format(R"({{"color":"{}","piece":"{}","by":"{}"}})", name(position.board().color_on(pin.piece)),
               name(pin.piece), name(pin.by));
  });
  write_material(out, position.board());
  write_list(out, "legal_moves", inspection.legal_moves,
             [&](const LegalMove& move) { out.format(R"({{"san":"{}","uci":"{}"}})", move.san, move.uci); });
  out << R"(,"start_fen":")" << chess::to_fen(game.start) << R"(","played":)";
  positions::write_json_list(out, positions::to_sans(game.start, game.moves, positions::Series::line));
  out << R"(,"occurrences":)" << inspection.occurrences;
  write_list(out, "claims", inspection.claims, [&](const Claim& claim) {
    out << R"({"rule":")" << (claim.rule == Claim::Rule::threefold ? "threefold" : "fifty")
        << R"(","by_playing":)";
    positions::write_json_list(out, claim.by_playing);
    out << '}';
  });
  positions::write_json_members(out << ',', inspection.prospects, position);
  out << "}\n";
}

}  // namespace pgnkit::inspect
