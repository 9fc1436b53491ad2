#include "repair/fixer.h"

#include <algorithm>
#include <optional>
#include <string>

#include "pgn/boundary.h"
#include "pgn/tag_values.h"
#include "repair/repairs.h"
#include "repair/rescue.h"
#include "replay/outcome.h"

namespace pgnkit::repair {
namespace {

using pgn::Token;
using replay::Verdict;

replay::Options with_plies(replay::Options options) {
  options.spell = true;
  return options;
}

/// PlyCount is corrected upwards only, since one that is too high may be the trace of lost moves.
std::optional<std::uint32_t> due_ply_count(const pgn::Game& game, std::size_t plies,
                                           std::size_t plies_removed) {
  const auto claimed = pgn::parse_count(game.raw_value(pgn::TagName::ply_count));
  if (!claimed || *claimed == plies || *claimed > plies + plies_removed) return std::nullopt;
  return static_cast<std::uint32_t>(plies);
}

/// Nothing if the rescue cannot be trusted.
std::optional<std::vector<Edit>> find_edits(const pgn::Game& game, const Verdict& verdict, Kinds kinds,
                                            const Rescue* rescue, bool opens_source) {
  Draft draft(game, kinds);
  const bool guessed = rescue != nullptr && rescue->has_guessed();
  const bool rescued = rescue != nullptr && !rescue->edits().empty();
  if (rescued) {
    for (const Edit& edit : rescue->edits()) draft.replace(edit.kind, edit.offset, edit.end(), edit.text);
  }

  TagFacts facts;
  Numbering numbering;
  const std::size_t plies = verdict.moves.size();
  if (verdict.whole) {
    numbering = repair_numbers(draft, verdict);
    // With moves missing, the board is not the one that the players saw, and proves nothing.
    if (numbering.skips_ahead && rescued && !guessed) return std::nullopt;
    if (numbering.skips_ahead) draft.forgo(Kind::mark);
    repair_moves(draft, verdict);
    repair_signs(draft);
    // A guess may supply a result, but not overturn one.
    const bool may_overturn = !guessed || replay::recorded_result(game) == pgn::GameResult::unknown;
    facts.result = settled_result(game, verdict, !numbering.skips_ahead && may_overturn);
    facts.ply_count = due_ply_count(game, plies, rescued ? rescue->plies_removed() : 0);
  }
  const bool odd = kinds.has(Kind::encoding) && has_odd_characters(game);
  const bool recode = odd && is_windows_1252(game);
  repair_tags(draft, facts, recode);
  if (facts.result) repair_marker(draft, *facts.result, numbering, plies);
  if (odd) repair_characters(draft, recode, opens_source);
  return draft.finish();
}

/// Whether one block of tags was taken for two games, only because a name came again. Where they part is
/// a guess, which new tags would move or make final.
bool shares_its_tags(const pgn::Game& game) {
  const auto splits_at = [&](std::size_t at) {
    const std::string_view rest = game.source.substr(at);
    return rest.starts_with('[') && !rest.starts_with("[Event ") &&
           text::trimmed(game.source.substr(0, at)).ends_with(']') &&
           !(pgn::indented_from(game.source, at) == at && pgn::follows_blank_line(game.source, at));
  };
  return splits_at(game.begin) || splits_at(game.end);
}

/// The moves, NAGs and parentheses of a game, without their spelling.
std::vector<std::uint32_t> substance(const pgn::Game& game, const Verdict& verdict) {
  std::vector<std::uint32_t> items;
  for (std::size_t index = 0; index < game.tokens.size(); ++index) {
    const Token& token = game.tokens[index];
    const chess::Move move = verdict.plies(game)[index].move;
    const auto add = [&](std::uint32_t value) { items.push_back(value << 8 | token.kind); };
    if (token.kind == Token::move) add(move.from << 16 | move.to << 8 | move.promotion);
    if (token.kind == Token::nag) add(token.value);
    if (token.kind == Token::open || token.kind == Token::close) add(0);
  }
  return items;
}

}  // namespace

Fixer::Fixer(Kinds kinds, const replay::Options& options, const pgn::PieceLetters& letters)
    : kinds_(kinds),
      translates_(!letters.is_english()),
      replayer_(with_plies(options)),
      second_replayer_(with_plies(options)) {}

Repair Fixer::fix(record::Record& record) {
  const pgn::Game& original = record.game();
  const bool opens_source = original.begin == 0 && record.byte_offset() == original.start;
  const Verdict* verdict = &record.verdict();
  if (!verdict->valid) return {Status::not_checked};
  const bool valid = *verdict->valid;
  if (!verdict->started) return {valid ? Status::not_checked : Status::faulty};

  std::optional<Rescue> rescue;
  if (!verdict->whole) verdict = &rescue.emplace(original).run(replayer_, kinds_);
  // Half a translation would leave a game that no set of letters reads.
  if (!verdict->whole && (!valid || translates_)) return {valid ? Status::withheld : Status::faulty};

  const pgn::Game& game = rescue ? rescue->game() : original;
  auto edits = find_edits(game, *verdict, kinds_, rescue ? &*rescue : nullptr, opens_source);
  if (!edits || edits->empty()) return {valid ? Status::sound : Status::faulty};
  return confirm(game, *verdict, std::move(*edits), opens_source)
      .value_or(Repair{valid ? Status::withheld : Status::faulty});
}

std::optional<Repair> Fixer::confirm(const pgn::Game& meant, const Verdict& verdict, std::vector<Edit> edits,
                                     bool opens_source) {
  if (shares_its_tags(meant)) return std::nullopt;
  std::string text;
  walk_edits(
      meant.source.substr(0, meant.end), meant.begin, edits, [&](std::string_view kept) { text += kept; },
      [&](std::string_view, std::string_view put) { text += put; });
  const pgn::PaddedText padded(text);
  if (!english_) english_ = std::make_unique<pgn::Lexicon>();
  const std::span<const pgn::Game> games = second_reader_.read(padded.view(), *english_);
  if (games.size() != 1) return std::nullopt;

  const pgn::Game& game = games.front();
  const Verdict& second = second_replayer_.replay(game);
  if (second.valid != true || !second.started || second.whole != verdict.whole ||
      !second.start.repeats(verdict.start) || game.tags.size() < meant.tags.size() ||
      substance(game, second) != substance(meant, verdict))
    return std::nullopt;
  if (!find_edits(game, second, kinds_, nullptr, opens_source).value().empty()) return std::nullopt;
  return Repair{Status::fixed, std::move(edits), splice::head_of(game), splice::tail_of(game)};
}

}  // namespace pgnkit::repair
