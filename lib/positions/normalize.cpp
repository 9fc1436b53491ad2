#include "positions/normalize.h"

#include <algorithm>

namespace pgnkit::positions {
namespace {

void write_operation(text::Buffer& out, const chess::Operation& operation, const chess::Position& position) {
  out << ' ' << operation.opcode;
  const std::optional<Series> series = series_of(operation.opcode);
  const MovesReading reading = series ? read_moves(position, operation.operands, *series) : MovesReading{};
  if (series && reading.findings.empty()) {
    for (const std::string& san : to_sans(position, reading.moves, *series)) out << ' ' << san;
  } else if (!operation.operands.empty()) {
    out << ' ' << operation.operands;
  }
  out << ';';
}

}  // namespace

void write_normalized(text::Buffer& out, const Line& line) {
  const std::vector<chess::Flaw>& flaws = line.epd().flaws;
  if (!line.position() ||
      std::ranges::find(flaws, chess::Flaw::Kind::syntax, &chess::Flaw::kind) != flaws.end()) {
    out << line.text();
    return;
  }
  const chess::Position& position = *line.position();
  const std::vector<chess::Operation>& operations = line.epd().operations;
  out.advance_to(operations.empty() ? chess::write_fen(out.room(chess::fen_room), position)
                                    : chess::write_epd(out.room(chess::fen_room), position));
  if (operations.empty()) return;

  for (const chess::Operation& operation : operations) write_operation(out, operation, position);
  const auto keep_counter = [&](std::string_view opcode, std::uint32_t value, std::uint32_t implied) {
    if (value != implied &&
        std::ranges::find(operations, opcode, &chess::Operation::opcode) == operations.end())
      out << ' ' << opcode << ' ' << value << ';';
  };
  keep_counter("hmvc", position.halfmove_clock(), 0);
  keep_counter("fmvn", position.move_number(), 1);
}

}  // namespace pgnkit::positions
