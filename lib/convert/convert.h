// pgn-convert's job: games from PGN or JSON, checked, and written in another form.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "archive/archive.h"
#include "convert/options.h"

namespace pgnkit::convert {

struct Totals {
  std::uint64_t written = 0;
  // Left out, since the format cannot carry a fault or the user asked.
  std::uint64_t faulty = 0;
  std::uint64_t not_checked = 0;
  /// Written with their tags and finding alone.
  std::uint64_t oversized = 0;
  std::uint64_t bad_records = 0;
  /// Of those written as bare moves, the ones that do not begin in the usual position.
  std::uint64_t other_starts = 0;
};

struct Listener {
  /// The output, piece by piece.
  std::function<void(std::string_view)> write;
  /// A JSON record that gave no game.
  std::function<void(std::string_view source, text::Place place, std::string_view cause)> on_bad_record;
};

/// Throws std::invalid_argument for an unknown field, before anything is read.
void validate(const Options& options);

Totals convert_games(archive::Reading reading, const Options& options, const Listener& listener);

}  // namespace pgnkit::convert
