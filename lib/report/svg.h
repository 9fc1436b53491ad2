// A board as a picture that needs no chess font, script or other file.
#pragma once

#include <optional>
#include <string>

#include "chess/position.h"

namespace pgnkit::report {

struct Drawing {
  chess::Color bottom = chess::white;
  std::optional<chess::Move> last_move;  ///< its squares are tinted
};

/// A king in check is marked. The picture defines no ids, so several can stand in one page.
std::string to_svg(const chess::Position& position, const Drawing& drawing = {});

}  // namespace pgnkit::report
