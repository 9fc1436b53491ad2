#pragma once

#include <bit>
#include <string>

#include <fmt/core.h>

#include "chess/fen.h"
#include "replay/verdict.h"

namespace pgnkit::replay::testing {

/// Everything that a verdict says, as text.
inline std::string describe(const pgn::Game& game, const Verdict& verdict) {
  std::string text = fmt::format("valid {} whole {} depth {} {}:", verdict.valid ? int{*verdict.valid} : -1,
                                 verdict.whole, verdict.variation_depth, name(verdict.ending));
  const auto add_move = [&](chess::Move move) {
    text += fmt::format(" {}{}/{}{}{}{}", name(move.from), name(move.to), int{move.role}, int{move.captured},
                        int{move.promotion}, int{move.kind});
  };
  const auto add_san = [&](chess::San san) {
    text += fmt::format(" {}/{:x}", to_string(san), std::bit_cast<std::uint32_t>(san));
  };
  if (verdict.started) {
    text += fmt::format(" {} {} to {} {:x}", static_cast<int>(verdict.variant), to_fen(verdict.start),
                        to_fen(verdict.final), verdict.final.passed_square().bits());
  }
  for (const chess::Move move : verdict.moves) add_move(move);
  for (const chess::San san : verdict.spellings) add_san(san);
  for (const Ply& ply : verdict.plies(game)) {
    text += '|';
    if (!ply.played) continue;
    add_move(ply.move);
    add_san(ply.san);
  }
  for (const Finding& finding : verdict.findings)
    text += fmt::format("\n{} {}: {}", finding.span.offset, finding.ply, finding.message);
  return text;
}

}  // namespace pgnkit::replay::testing
