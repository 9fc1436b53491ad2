// What a check can say about a game. docs/findings.md describes each code for users.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chess/position.h"

namespace pgnkit::replay {

/// An error means that the record cannot be a legal game, and a warning that it is probably wrong.
enum class Severity : std::uint8_t { warning, error };

constexpr std::string_view name(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

/// A kind of finding. `reasons` lists, with spaces between, the finer kinds that it may have.
struct Code {
  std::string_view name;
  Severity severity;
  std::string_view reasons;
};

namespace codes {

inline constexpr std::string_view illegal_reasons =
    "no-such-piece path-blocked own-piece-on-target nothing-to-capture king-left-in-check pinned "
    "king-into-check "
    "castling-no-right castling-blocked castling-out-of-check castling-through-check castling-into-check "
    "en-passant-expired promotion-missing promotion-invalid game-over ambiguous";

inline constexpr Code illegal_move{"illegal-move", Severity::error, illegal_reasons};
inline constexpr Code ambiguous_move{"ambiguous-move", Severity::error, ""};
inline constexpr Code illegal_variation{"illegal-variation", Severity::error, illegal_reasons};
inline constexpr Code null_move{"null-move", Severity::error, ""};
inline constexpr Code syntax{
    "syntax", Severity::error,
    "unknown-token foreign-piece cut-off-move cut-off-tag unclosed-comment unclosed-variation "
    "misplaced-variation stray-brace stray-parenthesis moves-after-result binary-data"};
inline constexpr Code bad_fen{
    "bad-fen", Severity::error,
    "placement turn castling en-passant counter extra-field missing-king extra-king "
    "pawn-on-back-rank opposite-check"};
inline constexpr Code result_mismatch{"result-mismatch", Severity::error,
                                      "tag checkmate stalemate insufficient-material"};
inline constexpr Code limit_exceeded{"limit-exceeded", Severity::error, "game-size variation-depth"};

inline constexpr Code unsupported_variant{"unsupported-variant", Severity::warning, ""};
inline constexpr Code play_after_end{"play-after-end", Severity::warning,
                                     "fivefold seventyfive dead-position"};
inline constexpr Code wrong_mark{"wrong-mark", Severity::warning, "check mate capture"};
inline constexpr Code wrong_move_number{"wrong-move-number", Severity::warning, ""};
inline constexpr Code bad_tag{"bad-tag", Severity::warning,
                              "date rating result ply-count setup fen repeated"};
inline constexpr Code stray_text{"stray-text", Severity::warning, ""};
inline constexpr Code brace_in_comment{"brace-in-comment", Severity::warning, ""};
inline constexpr Code unwinnable{"unwinnable", Severity::warning, "material position"};
inline constexpr Code dead_position{"dead-position", Severity::warning, ""};

inline constexpr Code strict_encoding{"strict-encoding", Severity::warning, "byte-order-mark utf-8 control"};
inline constexpr Code strict_line_end{"strict-line-end", Severity::warning, ""};
inline constexpr Code strict_line_length{"strict-line-length", Severity::warning, "long short"};
inline constexpr Code strict_spacing{"strict-spacing", Severity::warning, "blank-line space"};
inline constexpr Code strict_tag_format{"strict-tag-format", Severity::warning, "layout name"};
inline constexpr Code strict_tag_value{"strict-tag-value", Severity::warning, "date result fen length"};
inline constexpr Code strict_missing_tag{"strict-missing-tag", Severity::warning, "roster setup"};
inline constexpr Code strict_tag_order{"strict-tag-order", Severity::warning, ""};
inline constexpr Code strict_san{"strict-san", Severity::warning, "spelling null-move"};
inline constexpr Code strict_move_number{"strict-move-number", Severity::warning,
                                         "missing spelling needless"};
inline constexpr Code strict_annotation{"strict-annotation", Severity::warning,
                                        "sign extra-text empty-variation"};
inline constexpr Code strict_result{"strict-result", Severity::warning, "missing spelling"};

inline constexpr std::array all{
    &illegal_move,   &ambiguous_move,     &illegal_variation, &null_move,           &syntax,
    &bad_fen,        &result_mismatch,    &limit_exceeded,    &unsupported_variant, &play_after_end,
    &wrong_mark,     &wrong_move_number,  &bad_tag,           &stray_text,          &brace_in_comment,
    &unwinnable,     &dead_position,      &strict_encoding,   &strict_line_end,     &strict_line_length,
    &strict_spacing, &strict_tag_format,  &strict_tag_value,  &strict_missing_tag,  &strict_tag_order,
    &strict_san,     &strict_move_number, &strict_annotation, &strict_result};

}  // namespace codes

/// Bytes of a game's source.
struct Span {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
};

/// Texts may hold any bytes from the input: escape them for wherever they go.
struct Finding {
  const Code* code;
  std::string_view reason;  ///< one of the code's reasons, or empty if it has none
  Span span;
  std::string message;
  std::string remedy = {};  ///< what to do, when that is certain
  /// The number, from 1, of the move at fault. If the finding is not about a move, the plies replayed so far.
  std::uint32_t ply = 0;
  bool about_move = false;                       ///< the span holds a move, or stands in the place of one
  std::optional<chess::Position> position = {};  ///< before that move, or where the finding arose
  Severity severity = Severity::warning;
};

}  // namespace pgnkit::replay
