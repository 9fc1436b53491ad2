// What a check can say about a line of FEN or EPD. docs/positions.md describes each code for users.
#pragma once

#include <array>

#include "replay/finding.h"

namespace pgnkit::positions::codes {

using replay::Code;
using replay::Severity;

// These mean here what they mean in a game.
using replay::codes::ambiguous_move;
using replay::codes::bad_fen;
using replay::codes::illegal_move;
using replay::codes::null_move;

inline constexpr Code unreachable{"unreachable", Severity::error,
                                  "impossible-material impossible-check castling-rights en-passant"};
inline constexpr Code bad_operation{"bad-operation", Severity::error,
                                    "opcode operand semicolon unclosed-string"};
inline constexpr Code unreadable_move{"unreadable-move", Severity::error, ""};
inline constexpr Code limit_exceeded{"limit-exceeded", Severity::error, "line-length"};

inline constexpr Code missing_fields{"missing-fields", Severity::warning, ""};
inline constexpr Code no_move{"no-move", Severity::warning, ""};
inline constexpr Code repeated_opcode{"repeated-opcode", Severity::warning, ""};

inline constexpr Code strict_fen{
    "strict-fen", Severity::error,
    "surroundings spacing missing-fields castling-order castling-files en-passant-clock move-number"};
inline constexpr Code strict_epd{"strict-epd", Severity::error, "layout counters length repeated-opcode san"};

inline constexpr std::array all{&bad_fen,        &unreachable,    &bad_operation,   &unreadable_move,
                                &illegal_move,   &ambiguous_move, &null_move,       &limit_exceeded,
                                &missing_fields, &no_move,        &repeated_opcode, &strict_fen,
                                &strict_epd};

}  // namespace pgnkit::positions::codes
