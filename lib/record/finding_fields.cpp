#include "record/finding_fields.h"

#include <array>

#include "chess/fen.h"
#include "text/encoding.h"

namespace pgnkit::record {
namespace {

using F = const PlacedFinding&;
constexpr Needs replayed = Needs::replay;

// clang-format off
constexpr auto fields = std::to_array<FindingField>({
  {"severity", Type::text, replayed, "error or warning", [](F f) { return Value{name(f.finding.severity)}; }},
  {"code", Type::text, replayed, "the kind of finding", [](F f) { return Value{f.finding.code->name}; }},
  {"reason", Type::text, replayed, "the finer kind, if the code has any",
   [](F f) { return text_or_missing(f.finding.reason); }},
  {"line", Type::integer, replayed, "the line of the text at fault, from 1",
   [](F f) { return f.place.known_line() ? Value{static_cast<std::int64_t>(f.place.line)} : Value{}; }},
  {"column", Type::integer, replayed, "its column in characters, from 1",
   [](F f) { return Value{static_cast<std::int64_t>(f.place.column)}; }},
  {"ply", Type::integer, replayed, "the number of the move at fault, or else the plies replayed so far",
   [](F f) { return Value{std::int64_t{f.finding.ply}}; }},
  {"move", Type::text, replayed, "the move at fault, as written", [](F f) { return text_or_missing(f.move); }},
  {"fen", Type::text, replayed, "the position before that move, or where the finding arose",
   [](F f) { return text_or_missing(f.fen); }},
  {"message", Type::text, replayed, "the cause in words", [](F f) { return text_or_missing(f.finding.message); }},
  {"remedy", Type::text, replayed, "what to do about it", [](F f) { return text_or_missing(f.finding.remedy); }},
});
// clang-format on

constexpr std::size_t longest_move = 64;

}  // namespace

PlacedFinding::PlacedFinding(const replay::Finding& of, text::Place at, std::string_view source)
    : finding(of), place(at) {
  if (of.about_move)
    move = text::to_utf8(source.substr(of.span.offset, of.span.length).substr(0, longest_move));
  if (of.position) fen = chess::to_fen(*of.position);
}

std::span<const FindingField> finding_fields() { return fields; }

}  // namespace pgnkit::record
