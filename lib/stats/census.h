// What one game adds to each section.
#pragma once

#include "record/record.h"
#include "stats/statistics.h"

namespace pgnkit::stats {

void count_overview(record::Record& record, const Outcome& outcome, Statistics& into);
void count_moves(const replay::Verdict& verdict, Counters& into);
void count_draws(const replay::Verdict& verdict, pgn::GameResult result, Counters& into);
/// Games come in the order of their offsets.
void count_quality(record::Record& record, const Outcome& outcome, Statistics& into);

/// Counts the move played when the game first stood in `target`. `key` is scratch space.
void count_next_move(const replay::Verdict& verdict, const Outcome& outcome, const chess::Position& target,
                     Groups& into, text::Buffer& key);

}  // namespace pgnkit::stats
