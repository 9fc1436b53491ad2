#include "query/board_search.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "chess/fen.h"
#include "pgn/reader.h"
#include "replay/replayer.h"
#include "text/ascii.h"

namespace pgnkit::query {
namespace {

using chess::Position;
using replay::Verdict;

struct Line {
  std::vector<chess::Move> moves;
  Position final;
};

Line read_line(std::string_view moves) {
  const pgn::PaddedText padded(moves);
  const auto lexicon = std::make_unique<pgn::Lexicon>();
  pgn::Reader reader;
  const std::span<const pgn::Game> games = reader.read(padded.view(), *lexicon);
  if (games.size() != 1 || !games.front().tags.empty() ||
      games.front().start != moves.find_first_not_of(" \t\r\n"))
    throw std::invalid_argument("expected moves from the start of a game, such as 1. e4 c5");
  replay::Replayer replayer;
  const Verdict& verdict = replayer.replay(games.front());
  for (const replay::Finding& finding : verdict.findings) {
    if (finding.severity == replay::Severity::error) throw std::invalid_argument(finding.message);
  }
  return {{verdict.moves.begin(), verdict.moves.end()}, verdict.final};
}

/// Whether a position with that many men passes the test. Men only ever leave the board, so such
/// positions are one stretch of the game.
template <typename Test>
bool reaches(const Verdict& verdict, int men, Test test) {
  int surplus = verdict.start.board().occupied().count() - men;
  if (surplus < 0 || verdict.final.board().occupied().count() > men) return false;
  Position position = verdict.start;
  for (const chess::Move move : verdict.moves) {
    if (surplus == 0 && test(position)) return true;
    surplus -= static_cast<int>(move.is_capture());
    if (surplus < 0) return false;
    position.play(move);
  }
  return test(position);
}

/// `fields` counts those of its FEN that matter.
BoardSearch search_for(const Position& sought, std::size_t fields) {
  return [sought, fields](const Verdict& verdict) {
    return reaches(verdict, sought.board().occupied().count(), [&](const Position& position) {
      return position.board() == sought.board() && (fields < 2 || position.turn() == sought.turn()) &&
             (fields < 3 || position.castling_rooks() == sought.castling_rooks()) &&
             (fields < 4 || position.en_passant_target() == sought.en_passant_target());
    });
  };
}

/// How many there are of each role.
using Army = std::array<int, chess::all_roles.size() + 1>;

Army read_army(std::string_view letters) {
  Army army{};
  for (const char letter : text::trimmed(letters)) ++army[chess::role_of_letter(letter)];
  if (army[chess::no_role] != 0 || army[chess::king] != 1)
    throw std::invalid_argument("expected each side's king and other men, with a v between, such as KRPvKR");
  return army;
}

bool has_army(const Position& position, chess::Color color, const Army& army) {
  return std::ranges::all_of(chess::all_roles, [&](chess::Role role) {
    return position.board().pieces(color, role).count() == army[role];
  });
}

}  // namespace

BoardSearch position_search(std::string_view position) {
  // A result of 1/2-1/2 has two slashes, and a FEN seven.
  if (std::ranges::count(position, '/') <= 2) return search_for(read_line(position).final, 4);

  std::istringstream words{std::string(position)};
  const auto fields = static_cast<std::size_t>(std::distance(std::istream_iterator<std::string>(words), {}));
  std::string fen(position);
  // A bare placement may have Black in check.
  if (fields == 1 && !chess::read_fen(fen).position) fen += " b";
  const chess::FenReading standard = chess::read_fen(fen, chess::Variant::standard);
  const chess::FenReading chess960 = chess::read_fen(fen, chess::Variant::chess960);
  if (!chess960.position)
    throw std::invalid_argument("bad FEN: " +
                                std::ranges::min_element(chess960.flaws, {}, &chess::Flaw::kind)->message);

  // Once play has begun, a FEN does not tell by which rules its "KQkq" is meant.
  BoardSearch search = search_for(*chess960.position, fields);
  if (!standard.position || standard.position->repeats(*chess960.position)) return search;
  return [as_chess960 = std::move(search),
          as_standard = search_for(*standard.position, fields)](const Verdict& verdict) {
    return verdict.variant == chess::Variant::chess960 ? as_chess960(verdict) : as_standard(verdict);
  };
}

BoardSearch opening_search(std::string_view moves) {
  return [line = read_line(moves).moves](const Verdict& verdict) {
    return std::ranges::mismatch(line, verdict.moves).in1 == line.end() &&
           verdict.start.repeats(Position::start());
  };
}

BoardSearch material_search(std::string_view balance, std::optional<chess::Color> first_side, When when) {
  const std::size_t versus = std::min(balance.find_first_of("vV"), balance.size());
  const Army first = read_army(balance.substr(0, versus));
  const Army second = read_army(balance.substr(std::min(versus + 1, balance.size())));
  const auto men = static_cast<int>(std::ranges::count_if(balance, text::is_letter)) - 1;
  const auto fits = [first, second, first_side](const Position& position) {
    return std::ranges::any_of(std::array{chess::white, chess::black}, [&](chess::Color color) {
      return first_side != ~color && has_army(position, color, first) && has_army(position, ~color, second);
    });
  };
  return [fits, men, when](const Verdict& verdict) {
    return when == When::ever ? reaches(verdict, men, fits) : fits(verdict.final);
  };
}

}  // namespace pgnkit::query
