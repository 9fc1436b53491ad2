#include "stats/opening_book.h"

#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include <fmt/core.h>

#include "chess/fen.h"
#include "chess/resolve.h"
#include "pgn/reader.h"
#include "stats/text_files.h"
#include "text/encoding.h"

namespace pgnkit::stats {
namespace {

class LineReader {
 public:
  chess::Position play(std::string_view moves) {
    const pgn::PaddedText padded(moves.substr(0, pgn::max_game_bytes));
    const std::span<const pgn::Game> games = reader_.read(padded.view(), lexicon_);
    if (games.size() != 1 || !games[0].tags.empty() || games[0].oversized) {
      throw std::invalid_argument(fmt::format("'{}' is not a line of moves", text::shortened(moves, 60)));
    }
    chess::Position position = chess::Position::start();
    for (const pgn::Token& token : games[0].tokens) {
      if (token.kind == pgn::Token::number || token.kind == pgn::Token::nag ||
          token.kind == pgn::Token::result)
        continue;
      const auto move = token.kind == pgn::Token::move ? chess::resolve(position, token.san) : std::nullopt;
      if (!move) {
        throw std::invalid_argument(
            fmt::format("'{}' is not a legal move there", text::shortened(games[0].text(token), 20)));
      }
      position.play(*move);
    }
    return position;
  }

 private:
  pgn::Lexicon lexicon_;
  pgn::Reader reader_{pgn::Detail::moves};
};

struct Columns {
  std::size_t eco, name, pgn;

  static Columns named_in(const std::vector<std::string_view>& headings) {
    const auto place_of = [&](std::string_view heading) -> std::size_t {
      const auto found = std::ranges::find(headings, heading);
      if (found != headings.end()) return found - headings.begin();
      throw std::invalid_argument(
          "the first line must name the columns eco, name and pgn, with tabs between");
    };
    return {place_of("eco"), place_of("name"), place_of("pgn")};
  }
};

}  // namespace

chess::Position position_after_line(std::string_view moves) { return LineReader().play(moves); }

void OpeningBook::read(std::string_view table) {
  LineReader lines;
  std::optional<Columns> columns;
  bool has_rows = false;
  for_each_line(table, [&](std::string_view line) {
    const std::vector<std::string_view> cells = split_at(line, '\t');
    if (!columns) {
      columns = Columns::named_in(cells);
      return;
    }
    const auto [eco, name, pgn] = *columns;
    if (cells.size() <= std::max({eco, name, pgn})) throw std::invalid_argument("a column is missing");
    add({std::string(cells[eco]), std::string(cells[name]), lines.play(cells[pgn])});
    has_rows = true;
  });
  if (!has_rows) throw std::invalid_argument("it names no opening");
}

const Opening* OpeningBook::classify(chess::Position position, std::span<const chess::Move> moves) const {
  const Opening* last = find(position);
  for (const chess::Move move : moves) {
    position.play(move);
    if (!sieve_[sieve_slot(position)]) continue;
    if (const Opening* const named = find(position)) last = named;
  }
  return last;
}

std::size_t OpeningBook::sieve_slot(const chess::Position& position) {
  const std::uint64_t mixed = position.us().bits() * 0x9E3779B97F4A7C15 + position.them().bits();
  return (mixed ^ (mixed >> 32)) * 0xD1B54A32D192ED03 >> (64 - sieve_bits);
}

const Opening* OpeningBook::find(const chess::Position& position) const {
  for (auto [entry, end] = openings_.equal_range(sieve_slot(position)); entry != end; ++entry) {
    if (entry->second.position.repeats(position)) return &entry->second;
  }
  return nullptr;
}

void OpeningBook::add(Opening opening) {
  if (find(opening.position) != nullptr) return;
  const std::string whole =
      fmt::format("{}\t{}\t{}", opening.eco, opening.name, chess::to_fen(opening.position));
  digest_ += XXH3_64bits(whole.data(), whole.size());
  const std::size_t slot = sieve_slot(opening.position);
  sieve_.set(slot);
  openings_.emplace(slot, std::move(opening));
}

}  // namespace pgnkit::stats
