// A position with operations, as in `8/8/8/8/8/5K2/6Q1/7k w - - bm Qg1; id "one";` (PGN standard, 16.2).
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "chess/fen.h"

namespace pgnkit::chess {

/// Borrows from the text that was read.
struct Operation {
  std::string_view opcode;
  std::string_view operands;  ///< as written, without the blanks around them
};

/// What an opcode's operands are.
enum class Operands : std::uint8_t { other, one_move, alternative_moves, line_of_moves };
Operands operands_of(std::string_view opcode);

/// Takes the next operand off the front of `operands`: a word, or a string with its quotes.
std::string_view take_operand(std::string_view& operands);

struct EpdReading {
  /// Reads a FEN, an EPD record, or the mix of the two that perft suites use: "... 0 1 ;D1 20 ;D2 400".
  explicit EpdReading(std::string_view text, Variant variant = Variant::standard);

  LeadingFen fen;  ///< its position has the counters of `hmvc` and `fmvn`
  std::vector<Operation> operations;
  /// Of what follows the FEN, with the kinds `syntax` and `nonstandard`. Operations from the first
  /// fault of syntax on are not read, unless that is a missing semicolon.
  std::vector<Flaw> flaws;
};

}  // namespace pgnkit::chess
