#include "dedupe/compare.h"

#include <algorithm>

#include "dedupe/hash.h"
#include "dedupe/main_line.h"
#include "dedupe/names.h"
#include "pgn/tag_values.h"

namespace pgnkit::dedupe {
namespace {

/// Known traps and agreed draws recur move for move, even between the same two. Longer games do not.
constexpr std::uint32_t long_game_plies = 40;
constexpr std::uint32_t opening_plies = 30;

Match match_text(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return Match::unknown;
  return a == b ? Match::same : Match::differs;
}

/// Rounds and times of day, where "3" fits "3.1" and "17:40" fits "17:40:18".
Match match_numbers(std::string_view a, std::string_view b) {
  const Match literal = match_text(a, b);
  if (literal != Match::differs) return literal;
  const auto has_words = [](std::string_view value) {
    return value.find_first_not_of("0123456789.:-/? ") != std::string_view::npos;
  };
  if (has_words(a) || has_words(b))
    return match_events(Name(a), Name(b)) == Match::same ? Match::same : Match::differs;
  const std::vector<std::string> ours = numbers_in(a);
  const std::vector<std::string> theirs = numbers_in(b);
  const auto [our_rest, their_rest] = std::ranges::mismatch(ours, theirs);
  if (our_rest != ours.end() && their_rest != theirs.end()) return Match::differs;
  return ours.size() == theirs.size() ? Match::same : Match::fits;
}

/// Only whole dates are the same.
Match match_dates(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return Match::unknown;
  const std::optional<pgn::Date> ours = pgn::parse_date(a);
  const std::optional<pgn::Date> theirs = a == b ? ours : pgn::parse_date(b);
  if (!ours || !theirs) return a == b ? Match::fits : Match::differs;

  const auto clash = [](int one, int other) { return one != 0 && other != 0 && one != other; };
  if (clash(ours->year, theirs->year) || clash(ours->month, theirs->month) || clash(ours->day, theirs->day))
    return Match::differs;
  if (*ours == *theirs && ours->year != 0 && ours->month != 0 && ours->day != 0) return Match::same;
  if (a == b) return Match::fits;
  // Of "09.03.2024" only the year is certain, yet it is not "10.03.2024".
  const std::vector<std::string> our_parts = numbers_in(a);
  const std::vector<std::string> their_parts = numbers_in(b);
  const bool both_whole = our_parts.size() == 3 && their_parts.size() == 3;
  return both_whole && !std::ranges::is_permutation(our_parts, their_parts) ? Match::differs : Match::fits;
}

Match match_event(std::string_view a, std::string_view b) {
  const Match literal = match_text(a, b);
  return literal != Match::differs ? literal : match_events(Name(a), Name(b));
}

/// Two records whose moves agree. The cheapest questions come first.
class Pair {
 public:
  Pair(const Card& a, const Card& b)
      : a_(a),
        b_(b),
        plies_(std::min(a.richness().plies, b.richness().plies)),
        url_(match(Field::url, match_text)),
        id_(match(Field::id, match_text)),
        date_(match(Field::date, match_dates)),
        round_(match(Field::round, match_numbers)) {}

  Relation judge() const {
    if (url_ == Match::differs || id_ == Match::differs) return Relation::distinct;
    if (!is_long() && (date_ == Match::differs || round_ == Match::differs)) return Relation::distinct;
    const Match utc_time = match(Field::utc_time, match_numbers);
    const Match time = match(Field::time, match_numbers);
    if (std::min({utc_time, time, match(Field::board, match_numbers)}) == Match::differs)
      return Relation::distinct;

    const Match white = match_player(Field::white);
    const Match black = match_player(Field::black);
    const auto [worse, better] = std::minmax(white, black);
    if (worse == Match::differs || (worse <= Match::near && better == Match::near) ||
        (worse == Match::near && !is_long()))
      return is_long() && !(is_cut_short() && date_ == Match::differs) ? Relation::players_differ
                                                                       : Relation::distinct;
    if (round_ == Match::differs) return Relation::distinct;
    if (date_ == Match::differs) return Relation::dates_differ;

    const bool same_page = url_ == Match::same || id_ == Match::same;
    const bool same_moment = date_ >= Match::fits && std::max(utc_time, time) == Match::same;
    const Match event = match(Field::event, match_event);
    if (event == Match::differs && !same_page && !same_moment) return Relation::events_differ;

    const bool same_round = round_ == Match::same && (date_ == Match::same || event >= Match::fits);
    const bool pinned = same_page || same_moment || same_round;
    const Relation support = worse == Match::unknown ? weigh_unnamed(same_page, better >= Match::fits, pinned)
                                                     : weigh_named(pinned, event);
    if (results_differ())
      return support == Relation::unrelated ? Relation::distinct : Relation::results_differ;
    return support == Relation::copy && notes_stand_alone(pinned) ? Relation::notes_differ : support;
  }

 private:
  Match match(Field field, Match (*rule)(std::string_view, std::string_view)) const {
    return rule(a_[field], b_[field]);
  }

  Match match_player(Field side) const {
    if (a_[side] == b_[side]) return a_.player(side).known() ? Match::same : Match::unknown;
    return match_players(a_.player(side), b_.player(side));
  }

  bool is_long() const { return plies_ >= long_game_plies; }
  bool is_cut_short() const { return a_[Field::moves].size() != b_[Field::moves].size(); }
  const Card& shorter() const { return a_[Field::moves].size() < b_[Field::moves].size() ? a_ : b_; }
  const Card& longer() const { return &shorter() == &a_ ? b_ : a_; }

  bool same_tags() const {
    for (auto field = Field::white; field != Field::source; field = Field(static_cast<int>(field) + 1)) {
      if (a_[field] != b_[field]) return false;
    }
    return a_.facts().tags_hash == b_.facts().tags_hash;
  }

  bool results_differ() const {
    return a_.richness().has_result != 0 && b_.richness().has_result != 0 &&
           a_.facts().result != b_.facts().result;
  }

  Relation weigh_unnamed(bool same_page, bool one_is_named, bool pinned) const {
    if (one_is_named && plies_ >= least_prefix_plies && (pinned || same_tags())) return Relation::copy;
    // Two that begin alike and name nobody may well be a line from a book and a game that follows it.
    if (is_long() && (!is_cut_short() || same_tags())) return Relation::copy;
    // The page could also be that of a whole tournament.
    if (same_page && (plies_ >= least_prefix_plies || same_tags())) return Relation::copy;
    if (!same_tags()) return is_long() || same_page ? Relation::thin_evidence : Relation::unrelated;
    const bool is_puzzle = !a_[Field::start].empty() && a_.facts().replayed && plies_ > 0;
    return is_puzzle ? Relation::copy : Relation::thin_evidence;
  }

  Relation weigh_named(bool pinned, Match event) const {
    if (is_long() || pinned) return Relation::copy;
    if (plies_ == 0) return same_tags() && date_ == Match::same ? Relation::copy : Relation::thin_evidence;
    // In a match, one game may be resigned in a position from which the next is played on.
    if (is_cut_short() && shorter().richness().has_result != 0 && date_ == Match::same &&
        plies_ < opening_plies)
      return Relation::thin_evidence;
    if (std::min({match(Field::white_elo, match_text), match(Field::black_elo, match_text),
                  match(Field::time_control, match_text)}) == Match::differs)
      return Relation::thin_evidence;

    const bool same_site = match(Field::site, match_event) >= Match::fits;
    if (event == Match::near)
      return date_ == Match::same && same_site ? Relation::copy : Relation::thin_evidence;
    const bool same_occasion = event >= Match::fits || date_ == Match::same || same_tags() ||
                               (plies_ >= least_prefix_plies && same_site);
    return same_occasion ? Relation::copy : Relation::thin_evidence;
  }

  /// Whether each has something that the other lacks, and that is the point of the record.
  bool notes_stand_alone(bool pinned) const {
    if (is_cut_short()) return shorter().richness().notes > longer().richness().notes;
    // The chapters of a course or a repertoire share their tags and first moves.
    const bool has_result = a_.richness().has_result != 0 || b_.richness().has_result != 0;
    const bool may_be_chapters = plies_ == 0 || !has_result || (!is_long() && !pinned);
    return may_be_chapters && a_.has_notes_unlike(b_) && b_.has_notes_unlike(a_);
  }

  const Card& a_;
  const Card& b_;
  std::uint32_t plies_;
  Match url_;
  Match id_;
  Match date_;
  Match round_;
};

bool moves_agree(const Card& a, const Card& b, Prefixes prefixes) {
  const std::string_view ours = a[Field::moves];
  const std::string_view theirs = b[Field::moves];
  const bool may_be_cut =
      prefixes == Prefixes::match && std::min(a.richness().plies, b.richness().plies) >= least_prefix_plies;
  return (may_be_cut ? ours.starts_with(theirs) || theirs.starts_with(ours) : ours == theirs) &&
         a.facts().replayed == b.facts().replayed && a[Field::start] == b[Field::start];
}

}  // namespace

Relation compare(const Card& a, const Card& b, Prefixes prefixes) {
  return moves_agree(a, b, prefixes) ? Pair(a, b).judge() : Relation::distinct;
}

std::uint64_t surnames_hash(const Card& card) {
  return hash_of(card.player(Field::white).surname(), hash_of(card.player(Field::black).surname()));
}

}  // namespace pgnkit::dedupe
