// How `Piece::groups` lists the files that a game goes to.
#pragma once

namespace pgnkit::filter {

/// The values are texts in UTF-8, which has no use for these bytes.
inline constexpr char value_end = '\xFE';
inline constexpr char group_end = '\xFF';

}  // namespace pgnkit::filter
