// One JSON record as PGN: pgnkit's own, or one from Lichess's API.
#pragma once

#include <simdjson.h>

#include <optional>
#include <stdexcept>
#include <string_view>

#include <fmt/core.h>

#include "text/buffer.h"

namespace pgnkit::convert {

struct BadRecord : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws BadRecord.
void write_as_pgn(simdjson::dom::element record, text::Buffer& out);

void write_lichess_game(simdjson::dom::object game, text::Buffer& out);

/// `what` names the value for the message if it has another type.
template <typename Type>
Type expect(simdjson::dom::element value, std::string_view what) {
  Type typed{};
  if (value.get(typed) != simdjson::SUCCESS) throw BadRecord(fmt::format("'{}' has the wrong type", what));
  return typed;
}

/// Nothing if the member is absent or null.
template <typename Type>
std::optional<Type> member(simdjson::dom::object object, std::string_view key) {
  simdjson::dom::element value;
  if (object[key].get(value) != simdjson::SUCCESS || value.is_null()) return std::nullopt;
  return expect<Type>(value, key);
}

/// A move's text, once it is sure to be read as one word that is no number or result.
std::string_view checked_move(std::string_view text);

/// See Position::plies_since_move_one. 0 if the FEN is empty or bad, which replay will report.
std::uint32_t first_ply_of(std::string_view fen);

}  // namespace pgnkit::convert
