#include "dedupe/compare.h"

#include <algorithm>

#include "dedupe/hash.h"
#include "dedupe/main_line.h"
#include "dedupe/names.h"
#include "dedupe/tags.h"

namespace pgnkit::dedupe {
namespace {

/// Known traps and agreed draws recur move for move, even between the same two. Longer games do not.
constexpr std::uint32_t long_game_plies = 40;
constexpr std::uint32_t opening_plies = 30;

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
    const Match utc_time = match(Field::utc_time, match_times);
    const Match time = match(Field::time, match_times);
    if (std::min({utc_time, time, match(Field::board, match_numbers)}) == Match::differs)
      return Relation::distinct;

    const Match white = match_player(Field::white);
    const Match black = match_player(Field::black);
    const auto [worse, better] = std::minmax(white, black);
    const bool other_players = worse == Match::differs || (worse <= Match::near && better == Match::near);
    if (other_players && !is_long()) return Relation::distinct;
    const Discord discord = find_discord(a_[Field::other_tags], b_[Field::other_tags]);
    if (discord == Discord::identity || pages_differ(a_[Field::site], b_[Field::site]))
      return Relation::distinct;
    if (other_players)
      return is_cut_short() && date_ == Match::differs ? Relation::distinct : Relation::players_differ;
    if (round_ == Match::differs) return Relation::distinct;
    if (date_ == Match::differs || discord == Discord::day)
      return is_long() ? Relation::dates_differ : Relation::distinct;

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
    if (!is_long() && support != Relation::unrelated) {
      if (!same_spelling(Field::white) || !same_spelling(Field::black)) return Relation::names_differ;
      if (discord != Discord::none || !same_setting(event, same_page || same_moment))
        return Relation::tags_differ;
    }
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

  bool same_spelling(Field side) const {
    return a_[side] == b_[side] || (!a_.player(side).known() && !b_.player(side).known()) ||
           spelt_alike(a_[side], b_[side]);
  }

  /// "Club" may be short for "Club Blitz" or be another event. Only a link, an id or a time settles that.
  bool same_setting(Match event, bool identified) const {
    const auto agrees = [&](Match found) {
      return found == Match::unknown || found >= (identified ? Match::fits : Match::same);
    };
    return agrees(event) && agrees(match(Field::site, match_sites)) &&
           !days_may_differ(a_[Field::date], b_[Field::date]);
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

    const bool same_site = match(Field::site, match_sites) >= Match::fits;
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
