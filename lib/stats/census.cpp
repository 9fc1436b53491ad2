#include "stats/census.h"

#include <algorithm>

#include "chess/fen.h"
#include "chess/uci.h"
#include "record/game_fields.h"
#include "stats/key.h"
#include "text/encoding.h"

namespace pgnkit::stats {
namespace {

using chess::Move;
using pgn::TagName;

[[gnu::noinline]] void count_special_move(const Move& move, Counters& into) {
  if (move.kind == Move::null) return;
  ++into.at(squares_of(move.role), move.target());
  if (move.kind == Move::promoting) ++into.at(Series::promotions, move.promotion - chess::knight);
  if (move.kind == Move::en_passant) ++into.at(Series::en_passant, 0);
  if (move.kind == Move::castling) {
    const chess::Color side = chess::rank_of(move.from) == 0 ? chess::white : chess::black;
    ++into.at(Series::castling, 2 * side + static_cast<int>(move.wing()));
  }
}

bool ends_in_threefold(const replay::Verdict& verdict) {
  if (!verdict.draws.threefold) return false;
  if (verdict.draws.threefold_ply() == verdict.moves.size()) return true;
  chess::Position position = verdict.start;
  int times = static_cast<int>(position.repeats(verdict.final));
  for (const Move move : verdict.moves) {
    position.play(move);
    times += static_cast<int>(position.repeats(verdict.final));
  }
  return times >= 3;
}

DrawCause cause_of_draw(const replay::Verdict& verdict) {
  // The replay of a faulty game may have stopped short of its end.
  if (verdict.valid != true || !verdict.started) return DrawCause::unknown;
  if (verdict.ending == chess::Ending::stalemate) return DrawCause::stalemate;
  if (verdict.ending == chess::Ending::insufficient_material) return DrawCause::material;
  if (ends_in_threefold(verdict)) return DrawCause::threefold;
  return verdict.final.halfmove_clock() >= 100 ? DrawCause::fifty : DrawCause::none;
}

void count_missing_tags(record::Record& record, const Outcome& outcome, Counters& into) {
  static const record::GameField* const year = record::find_field(record::game_fields(), "year");
  const auto lacks = [&](TagName name) { return pgn::is_placeholder(record.game().raw_value(name)); };
  const std::array missing{lacks(TagName::event),
                           lacks(TagName::site),
                           record::is_missing(year->get(record)),
                           lacks(TagName::round),
                           lacks(TagName::white),
                           lacks(TagName::black),
                           outcome.result == pgn::GameResult::unknown,
                           outcome.ratings[chess::white] == 0,
                           outcome.ratings[chess::black] == 0,
                           lacks(TagName::eco),
                           lacks(TagName::time_control),
                           lacks(TagName::termination)};
  static_assert(missing.size() == shape_of(Series::missing_tags).size);
  for (std::size_t i = 0; i < missing.size(); ++i) into.at(Series::missing_tags, i) += missing[i];
}

Fault fault_of(record::Record& record, const replay::Finding& finding) {
  const pgn::Game& game = record.game();
  const auto short_value = [&](TagName name) {
    return pgn::is_placeholder(game.raw_value(name)) ? "" : text::shortened(game.value(name), 60);
  };
  const std::string_view marked = game.source.substr(finding.span.offset, finding.span.length);
  return {.source = std::string(record.source()),
          .offset = record.byte_offset(),
          .white = short_value(TagName::white),
          .black = short_value(TagName::black),
          .event = short_value(TagName::event),
          .code = std::string(finding.code->name),
          .reason = std::string(finding.reason),
          .message = text::to_utf8(finding.message),
          .move = finding.about_move ? text::shortened(marked, 20) : "",
          .fen = finding.position ? chess::to_fen(*finding.position) : ""};
}

}  // namespace

void count_overview(record::Record& record, const Outcome& outcome, Statistics& into) {
  Counters& counters = into.counters;
  ++counters.at(Series::results, outcome.result);
  for (const Count rating : outcome.ratings) {
    counters.at(Series::rating_sum, 0) += rating;
    if (rating != 0) counters.count_in_steps(Series::ratings, rating);
  }
  const replay::Verdict& verdict = record.verdict();
  if (!verdict.started) return;
  ++counters.at(Series::endings, verdict.ending);
  counters.at(Series::plies, 0) += verdict.moves.size();
  counters.count_in_steps(Series::lengths, verdict.moves.size());
  into.longest_plies = std::max<Count>(into.longest_plies, verdict.moves.size());
}

void count_moves(const replay::Verdict& verdict, Counters& into) {
  // A byte for each role, as no game has more than 62 captures. Counting so takes no branch.
  static constexpr std::array<std::uint64_t, 7> one_capture{0, 1, 1 << 8, 1 << 16, 1 << 24, 1ULL << 32, 0};
  std::uint64_t captured = 0;
  for (const Move& move : verdict.moves) {
    const Count captures = move.is_capture();
    captured += one_capture[move.captured];
    into.at(Series::capture_squares, move.to) += captures;
    if (move.kind == Move::normal) [[likely]] {
      // The roles' series follow one another.
      ++into.at(Series::pawn_squares, std::size_t{64} * (move.role - std::size_t{chess::pawn}) + move.to);
    } else {
      count_special_move(move, into);
    }
  }
  for (Count& count : into[Series::captures]) {
    count += captured & 0xFF;
    captured >>= 8;
  }
}

void count_draws(const replay::Verdict& verdict, pgn::GameResult result, Counters& into) {
  if (result == pgn::GameResult::draw) ++into.at(Series::draws, cause_of_draw(verdict));
  const auto passed_up = [&](std::optional<std::uint32_t> ply) { return ply && *ply < verdict.moves.size(); };
  if (passed_up(verdict.draws.threefold_ply())) ++into.at(Series::threefold_passed_up, result);
  if (passed_up(verdict.draws.fifty_ply)) ++into.at(Series::fifty_passed_up, result);
}

void count_quality(record::Record& record, const Outcome& outcome, Statistics& into) {
  count_missing_tags(record, outcome, into.counters);
  const replay::Verdict& verdict = record.verdict();
  ++into.counters.at(Series::validity, !verdict.valid ? 2 : *verdict.valid ? 0 : 1);
  bool wants_fault = into.first_faults.size() < faults_kept;
  for (const replay::Finding& finding : verdict.findings) {
    ++into.findings[{std::string(name(finding.severity)), std::string(finding.code->name),
                     std::string(finding.reason)}];
    if (finding.severity == replay::Severity::error && std::exchange(wants_fault, false)) {
      into.first_faults.push_back(fault_of(record, finding));
    }
  }
}

void count_next_move(const replay::Verdict& verdict, const Outcome& outcome, const chess::Position& target,
                     Groups& into, text::Buffer& key) {
  if (!verdict.started) return;
  const chess::Bitboard occupied = target.board().occupied();
  chess::Position position = verdict.start;
  int spare_men = position.board().occupied().count() - occupied.count();
  auto next = verdict.moves.begin();
  for (; position.board().occupied() != occupied || !position.repeats(target); position.play(*next++)) {
    if (next == verdict.moves.end() || (spare_men -= static_cast<int>(next->is_capture())) < 0) return;
  }
  // Chess960 spells castling its own way in UCI, which must not split one move into two groups.
  const bool ended = next == verdict.moves.end();
  const bool usual_king = !ended && chess::file_of(next->from) == chess::file_of(chess::e1);
  const chess::Variant spelling = usual_king ? chess::Variant::standard : chess::Variant::chess960;
  key.clear();
  append_to_key(key, record::text_or_missing(ended ? "" : to_string(chess::to_san(position, *next))));
  append_to_key(key, record::text_or_missing(ended ? "" : chess::to_uci(*next, spelling)));
  into[key.view()] += Score::of(outcome, target.turn());
}

}  // namespace pgnkit::stats
