#include "repair/suggest.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <tuple>

#include <fmt/core.h>

#include "chess/movegen.h"
#include "chess/resolve.h"
#include "chess/wording.h"
#include "repair/typo.h"
#include "replay/outcome.h"
#include "text/encoding.h"

namespace pgnkit::repair {
namespace {

using chess::Mark;
using chess::Move;
using chess::Position;
using chess::San;
using pgn::Token;

// Before the fault, where the written move is legal, nothing unlikelier than two slips is tried.
constexpr int dearest_earlier_typo = 3 * slip - 1;
constexpr int overlooked_rival_cost = slip / 4;
constexpr int lost_move_cost = 3 * slip;
constexpr int extra_move_cost = 3 * slip;
/// A lost or extra move swaps the sides, which shows at once.
constexpr std::size_t plies_to_notice_a_swap = 4;
/// What is this much dearer than the best suggestion is not worth reading.
constexpr int widest_gap = 2 * slip;

/// Whether the move leaves its piece to be taken for too little, and the reply does not take it.
bool hangs_unnoticed(const Position& before, Move move, const Token* reply) {
  constexpr std::array<int, 7> worth{0, 1, 3, 3, 5, 9, 100};
  if (move.kind != Move::normal || worth[move.captured] >= worth[move.role]) return false;
  if (reply != nullptr && reply->kind == Token::move && reply->san.to == move.to) return false;
  const Position after = before.after(move);
  const bool defended = after.board().is_attacked(move.to, before.turn());
  for (const chess::Square from : after.board().attackers(move.to, after.turn())) {
    if (!defended || worth[after.board().role_on(from)] < worth[move.role]) return true;
  }
  return false;
}

/// Of equal costs the later ply comes first. Nothing depends on the order in which moves are generated.
std::tuple<int, std::uint32_t, std::uint32_t> rank(const Suggestion& suggestion) {
  return {suggestion.cost, ~suggestion.plies_since_move_one, std::bit_cast<std::uint32_t>(suggestion.san)};
}

class Search {
 public:
  Search(const pgn::Game& game, const Line& line, Budget& budget)
      : game_(game), line_(line), words_(line.words), budget_(budget), fault_(line.played.size()) {
    for (const Token* word : words_) {
      if (word->kind != Token::move) continue;
      writes_checks_ |= word->san.mark != Mark::none;
      writes_captures_ |= word->san.capture;
    }
  }

  std::vector<Suggestion> run() {
    propose_all();
    std::ranges::stable_sort(trials_, {}, [](const Trial& trial) { return rank(trial.suggestion); });
    std::vector<Suggestion> found;
    for (const Trial& trial : trials_) {
      // Playing on only adds to a cost.
      const int least = trial.suggestion.cost;
      if (budget_.is_spent() || (found.size() == most_suggestions && least > found.back().cost)) break;
      if (!found.empty() && least > found.front().cost + widest_gap) break;
      const std::optional<int> rest = cost_of_rest(trial);
      if (!rest) continue;
      Suggestion suggestion = trial.suggestion;
      suggestion.cost += *rest;
      found.insert(std::ranges::upper_bound(found, rank(suggestion), {}, rank), suggestion);
      if (found.size() > most_suggestions) found.pop_back();
    }
    while (!found.empty() && found.back().cost > found.front().cost + widest_gap) found.pop_back();
    return found;
  }

 private:
  struct Trial {
    Suggestion suggestion;
    Position position;  ///< after the change
    std::size_t next;   ///< the word to go on with
  };

  /// What the signs on a legal move say against the position that it is played in.
  int misfit(San written, San due) const {
    const bool marked = written.mark != Mark::none;
    const bool checks = due.mark != Mark::none;
    const bool wrong_check = marked ? !checks || written.mark > due.mark : checks && writes_checks_;
    const bool wrong_capture = written.capture ? !due.capture : due.capture && writes_captures_;
    const bool needless_origin = written.form == San::plain && written.origin != due.origin &&
                                 written.origin.has_file() != written.origin.has_rank();
    return (wrong_check ? slip : 0) + (wrong_capture ? slip : 0) + (needless_origin ? slip / 2 : 0);
  }

  std::optional<int> cost_of_rest(const Trial& trial) {
    Position position = trial.position;
    int cost = 0;
    for (std::size_t index = trial.next; index < words_.size(); ++index) {
      const std::optional<Move> move = move_named(position, *words_[index]);
      if (!move || !budget_.spend(1)) return std::nullopt;
      cost += misfit(words_[index]->san, chess::play_as_san(position, *move));
    }
    return cost;
  }

  void propose_all() {
    Position position = line_.start;
    const std::size_t first = fault_ - std::min(fault_, plies_looked_back);
    for (std::size_t index = 0; index < first; ++index) position.play(line_.played[index]);
    for (std::size_t index = first;; ++index) {
      propose_replacements(position, index);
      if (fault_ - index <= plies_to_notice_a_swap) propose_swaps_of_sides(position, index);
      propose_board_signal(position, index);
      if (index == fault_) return;
      misfits_before_ += misfit(words_[index]->san, chess::play_as_san(position, line_.played[index]));
    }
  }

  void propose(Suggestion::Action action, std::size_t index, San san, int cost, const Position& after,
               std::size_t next) {
    // Five slips in six show at once, and the others mostly soon.
    const int delay = index == fault_ ? 0 : 4 + static_cast<int>(fault_ - index) / 16;
    const auto plies = static_cast<std::uint32_t>(line_.start.plies_since_move_one() + index);
    const Token* const last = words_[std::max(next, index + 1) - 1];
    trials_.push_back(
        {{action, words_[index], last, san, plies, cost + delay + misfits_before_}, after, next});
  }

  void propose_replacements(const Position& position, std::size_t index) {
    const Token& word = *words_[index];
    const std::string_view as_written = game_.text(word);
    // A dialect is no slip.
    const std::string as_read = word.kind == Token::move ? to_string(word.san) : std::string(as_written);
    const Token* const reply = index + 1 < words_.size() ? words_[index + 1] : nullptr;
    const std::vector<Move> readings = index == fault_ && word.kind == Token::move
                                           ? chess::moves_fitting(position, word.san)
                                           : std::vector<Move>{};
    for (const Move move : chess::legal_moves(position)) {
      if (index < fault_ && move == line_.played[index]) continue;
      Position after = position;
      const San san = chess::play_as_san(after, move);
      San in_style = san;
      if (!writes_checks_) in_style.mark = Mark::none;
      if (!writes_captures_) in_style.capture = false;
      int cost = typo_cost(to_string(in_style), as_read);
      if (as_read != as_written) cost = std::min(cost, typo_cost(to_string(in_style), as_written));
      if (std::ranges::find(readings, move) != readings.end())
        cost = overlooked_rival_cost + misfit(word.san, san);
      if (index < fault_ && cost > dearest_earlier_typo) continue;
      if (hangs_unnoticed(position, move, reply)) cost += slip / 3;
      propose(Suggestion::replace, index, san, cost, after, index + 1);
    }
  }

  void propose_swaps_of_sides(const Position& position, std::size_t index) {
    if (index + 1 < words_.size() || index == fault_) {
      const bool doubled = index > 0 && game_.text(*words_[index - 1]) == game_.text(*words_[index]);
      propose(Suggestion::remove, index, {}, doubled ? slip : extra_move_cost, position, index + 1);
    }
    // Too many moves would fit before a line's last few for any to be worth naming.
    if (words_.size() - fault_ <= plies_to_notice_a_swap) return;
    for (const Move move : chess::legal_moves(position)) {
      Position after = position;
      const San san = chess::play_as_san(after, move);
      propose(Suggestion::insert, index, san, lost_move_cost, after, index);
    }
  }

  // The arbiter tells an electronic board the result by putting both kings in the centre: on light squares
  // if White won, on dark ones if Black did. The board may record that as one or two more moves.
  void propose_board_signal(const Position& position, std::size_t index) {
    if (!line_.is_main || words_.size() - index > 2) return;
    const pgn::GameResult result = replay::recorded_result(game_);
    int cost = slip / 4;
    for (const Token* word : std::span(words_).subspan(index)) {
      if (word->kind != Token::move || word->san.role != chess::king) return;
      const bool light = word->san.to == chess::e4 || word->san.to == chess::d5;
      const bool dark = word->san.to == chess::d4 || word->san.to == chess::e5;
      if (!light && !dark) return;
      if (result == (light ? pgn::GameResult::black_wins : pgn::GameResult::white_wins)) cost += slip;
    }
    propose(Suggestion::board_signal, index, {}, cost, position, words_.size());
  }

  const pgn::Game& game_;
  const Line& line_;
  const std::vector<const Token*>& words_;
  Budget& budget_;
  std::size_t fault_;
  bool writes_checks_ = false;
  bool writes_captures_ = false;
  int misfits_before_ = 0;  // of the words before the one being changed
  std::vector<Trial> trials_;
};

}  // namespace

std::string_view name(Suggestion::Action action) {
  constexpr std::array<std::string_view, 4> names{"replace", "insert", "remove", "board-signal"};
  return names[action];
}

std::vector<Suggestion> suggest(const pgn::Game& game, const Line& line, Budget& budget) {
  // For listing the legal moves at each ply.
  constexpr std::size_t steps_a_ply = 100;
  if (!budget.spend(steps_a_ply * (std::min(line.played.size(), plies_looked_back) + 1))) return {};
  return Search(game, line, budget).run();
}

std::string written_words(const pgn::Game& game, const Suggestion& suggestion) {
  if (suggestion.action == Suggestion::insert) return {};
  std::string words = text::shortened(game.text(*suggestion.word), 20);
  if (suggestion.last_word != suggestion.word) words += " " + text::to_utf8(game.text(*suggestion.last_word));
  return words;
}

std::string describe(const pgn::Game& game, const Suggestion& suggestion) {
  const std::string label = chess::move_label(suggestion.plies_since_move_one);
  const std::string written = written_words(game, suggestion);
  switch (suggestion.action) {
    case Suggestion::replace:
      return fmt::format("{} {} instead of {}", label, to_string(suggestion.san), written);
    case Suggestion::insert: return fmt::format("{} {} was left out", label, to_string(suggestion.san));
    case Suggestion::remove: return fmt::format("{} {} is one move too many", label, written);
    case Suggestion::board_signal: break;
  }
  return fmt::format("{} {} was not played, but told an electronic board the result", label, written);
}

}  // namespace pgnkit::repair
