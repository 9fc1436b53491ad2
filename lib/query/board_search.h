// Questions about the positions of a game's main line, as far as it was replayed.
// A search that cannot be read is a std::invalid_argument.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "chess/types.h"
#include "replay/verdict.h"

namespace pgnkit::query {

/// For a verdict that has `started`.
using BoardSearch = std::function<bool(const replay::Verdict&)>;

/// From moves, or from a FEN. Of a FEN's first four fields, those that are given must agree.
BoardSearch position_search(std::string_view position);

/// The game begins in the usual position, with just these moves.
BoardSearch opening_search(std::string_view moves);

enum class When : std::uint8_t { ever, at_the_end };

/// From a balance such as "KRPvKR". Without `first_side`, either player may have the first half.
BoardSearch material_search(std::string_view balance, std::optional<chess::Color> first_side, When when);

}  // namespace pgnkit::query
