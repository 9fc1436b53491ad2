// The game objects of https://lichess.org/api, with the tags of Lichess's own PGN export.
#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "convert/json_game.h"
#include "pgn/comment.h"
#include "pgn/writer.h"
#include "text/ascii.h"

namespace pgnkit::convert {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;
using Spellings = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string_view respelt(std::string_view key, Spellings spellings, std::string_view otherwise) {
  const auto* const found = std::ranges::find(spellings, key, &Spellings::value_type::first);
  return found != spellings.end() ? found->second : otherwise;
}

std::string_view text_of(std::optional<object> from, std::string_view key) {
  return from ? member<std::string_view>(*from, key).value_or("") : "";
}

pgn::GameResult result_of(object game) {
  const std::string_view winner = text_of(game, "winner");
  if (!winner.empty()) return winner == "white" ? pgn::GameResult::white_wins : pgn::GameResult::black_wins;
  constexpr auto undecided =
      std::to_array<std::string_view>({"", "created", "started", "aborted", "unknownFinish"});
  return std::ranges::count(undecided, text_of(game, "status")) != 0 ? pgn::GameResult::unknown
                                                                     : pgn::GameResult::draw;
}

class TagWriter {
 public:
  TagWriter(object game, text::Buffer& out) : game_(game), out_(out) {}

  void write() {
    const std::string_view id = text_of(game_, "id");
    tag("Event", fmt::format("{} {} game", member<bool>(game_, "rated") == true ? "Rated" : "Casual",
                             text_of(game_, "perf")));
    tag("Site", id.empty() ? "" : fmt::format("https://lichess.org/{}", id));
    write_time();
    write_player("white", "White");
    write_player("black", "Black");
    tag("Result", name(result_of(game_)));
    tag("GameId", id);
    write_rules();
    tag("ECO", text_of(member<object>(game_, "opening"), "eco"));
    tag("Opening", text_of(member<object>(game_, "opening"), "name"));
    const std::string_view status = text_of(game_, "status");
    tag("Termination", respelt(status,
                               {{"", ""},
                                {"created", "Unterminated"},
                                {"started", "Unterminated"},
                                {"aborted", "Abandoned"},
                                {"noStart", "Abandoned"},
                                {"timeout", "Time forfeit"},
                                {"outoftime", "Time forfeit"},
                                {"cheat", "Rules infraction"},
                                {"unknownFinish", "Unknown"},
                                {"insufficientMaterialClaim", "Insufficient material"}},
                               "Normal"));
  }

 private:
  void tag(std::string_view name, std::string_view value) {
    if (!value.empty()) pgn::write_tag(out_, name, value);
  }

  void write_time() {
    using namespace std::chrono;
    const auto created_ms = member<std::int64_t>(game_, "createdAt");
    if (!created_ms || *created_ms < 0 || *created_ms > 250'000'000'000'000) return;
    const sys_seconds created{seconds{*created_ms / 1000}};
    const year_month_day day{floor<days>(created)};
    const hh_mm_ss time{created - floor<days>(created)};
    const std::string date =
        fmt::format("{}.{:02}.{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()});
    tag("Date", date);
    tag("UTCDate", date);
    tag("UTCTime", fmt::format("{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(),
                               time.seconds().count()));
  }

  void write_player(std::string_view key, const std::string& side) {
    const auto player = member<object>(*member<object>(game_, "players"), key);
    if (!player) return;
    const auto user = member<object>(*player, "user");
    const auto level = member<std::int64_t>(*player, "aiLevel");
    const std::string_view given_name = user ? text_of(user, "name") : text_of(player, "name");
    tag(side, level ? fmt::format("lichess AI level {}", *level)
                    : std::string(given_name.empty() ? "Anonymous" : given_name));
    if (const auto rating = member<std::int64_t>(*player, "rating"))
      tag(side + "Elo", std::to_string(*rating));
    if (const auto change = member<std::int64_t>(*player, "ratingDiff"))
      tag(side + "RatingDiff", fmt::format("{:+}", *change));
    tag(side + "Title", text_of(user, "title"));
  }

  void write_rules() {
    const std::string_view variant = text_of(game_, "variant");
    tag("Variant", respelt(variant,
                           {{"standard", "Standard"},
                            {"chess960", "Chess960"},
                            {"fromPosition", "From Position"},
                            {"crazyhouse", "Crazyhouse"},
                            {"antichess", "Antichess"},
                            {"atomic", "Atomic"},
                            {"horde", "Horde"},
                            {"kingOfTheHill", "King of the Hill"},
                            {"racingKings", "Racing Kings"},
                            {"threeCheck", "Three-check"}},
                           variant));
    const auto clock = member<object>(game_, "clock");
    const auto seconds = [&](std::string_view key) { return member<std::int64_t>(*clock, key).value_or(0); };
    tag("TimeControl", clock ? fmt::format("{}+{}", seconds("initial"), seconds("increment")) : "-");
    const std::string_view fen = text_of(game_, "initialFen");
    tag("FEN", fen);
    tag("SetUp", fen.empty() ? "" : "1");
  }

  object game_;
  text::Buffer& out_;
};

std::vector<element> items(object game, std::string_view key) {
  std::vector<element> all;
  if (const auto list = member<array>(game, key)) {
    for (const element item : *list) all.push_back(item);
  }
  return all;
}

std::optional<std::int32_t> small_number(std::optional<std::int64_t> number) {
  if (number && (*number < -999'999'999 || *number > 999'999'999))
    throw BadRecord("a clock or an evaluation is out of range");
  return number;
}

std::string_view take_move(std::string_view& moves) {
  const std::string_view move = moves.substr(0, moves.find(' '));
  moves = text::trimmed(moves.substr(move.size()));
  return checked_move(move);
}

}  // namespace

void write_lichess_game(object game, text::Buffer& out) {
  const auto moves = member<std::string_view>(game, "moves");
  if (!moves) throw BadRecord("the record has no 'moves'");
  TagWriter(game, out).write();

  const std::vector<element> clocks = items(game, "clocks");
  const std::vector<element> analysis = items(game, "analysis");
  const std::uint32_t first_ply = first_ply_of(text_of(game, "initialFen"));
  pgn::MovetextWriter writer(out, 0);
  text::Buffer words;
  std::string_view rest = text::trimmed(*moves);
  for (std::uint32_t ply = 0; !rest.empty(); ++ply) {
    writer.move(take_move(rest), first_ply + ply);

    // Clocks are in hundredths of a second, and evaluations in hundredths of a pawn.
    pgn::Measures measures;
    if (ply < clocks.size())
      measures.clock_ms =
          std::int64_t{10} * std::max(0, *small_number(expect<std::int64_t>(clocks[ply], "clocks")));
    const auto entry =
        ply < analysis.size() ? std::optional{expect<object>(analysis[ply], "analysis")} : std::nullopt;
    if (entry) {
      if (const auto score = small_number(member<std::int64_t>(*entry, "eval")))
        measures.eval_millipawns = std::int64_t{10} * *score;
      measures.mate = small_number(member<std::int64_t>(*entry, "mate"));
    }
    const auto judgment = entry ? member<object>(*entry, "judgment") : std::nullopt;
    const std::string_view verdict = text_of(judgment, "name");
    if (!verdict.empty()) writer.nag(verdict == "Blunder" ? 4 : verdict == "Mistake" ? 2 : 6);
    words.clear();
    pgn::write_commands(measures, words);
    writer.comment(words.view());
    words.clear();
    pgn::collapse_white_space(text_of(judgment, "comment"), words);
    writer.comment(words.view());

    if (std::string_view better = text_of(entry, "variation"); !better.empty()) {
      writer.open_variation();
      for (std::uint32_t at = first_ply + ply; !better.empty();) writer.move(take_move(better), at++);
      writer.close_variation();
    }
  }
  writer.finish(result_of(game));
}

}  // namespace pgnkit::convert
