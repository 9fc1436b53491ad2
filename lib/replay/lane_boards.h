// Bitboards side by side in a vector, one game to each 64-bit lane, and how pieces move on them.
//
// A byte of a bitboard is a rank. So the squares that a piece reaches on each rank follow from its file and
// from that rank's distance, by look-ups in 16-byte tables that every byte makes at once.
//
// Highway includes this file once for each kind of CPU, so its guard toggles.
#if defined(PGNKIT_REPLAY_LANE_BOARDS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGNKIT_REPLAY_LANE_BOARDS_H
#undef PGNKIT_REPLAY_LANE_BOARDS_H
#else
#define PGNKIT_REPLAY_LANE_BOARDS_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "chess/bitboard.h"
#include "text/byte_vectors.h"

#if PGNKIT_WIDE_VECTORS
HWY_BEFORE_NAMESPACE();
namespace pgnkit::replay::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;
namespace bytes = text::HWY_NAMESPACE;

using Words = hn::ScalableTag<std::uint64_t>;
/// A set of squares in each lane. As an answer, all squares mean yes and none mean no.
using Boards = hn::Vec<Words>;
/// Eight small numbers in each lane, one for each rank.
using Numbers = bytes::Vector;

inline constexpr std::size_t lane_count = hn::MaxLanes(Words{});
using LaneWords = std::array<std::uint64_t, lane_count>;

HWY_INLINE Boards load(const LaneWords& words) { return hn::LoadU(Words{}, words.data()); }
HWY_INLINE void store(Boards boards, LaneWords& words) { hn::StoreU(boards, Words{}, words.data()); }
HWY_INLINE Boards each(chess::Bitboard board) { return hn::Set(Words{}, board.bits()); }
HWY_INLINE Boards as_boards(Numbers numbers) { return hn::BitCast(Words{}, numbers); }
HWY_INLINE Boards as_boards(bytes::Mask mask) { return as_boards(hn::VecFromMask(bytes::Bytes{}, mask)); }
HWY_INLINE Numbers as_numbers(Boards boards) { return hn::BitCast(bytes::Bytes{}, boards); }

// Sets.

HWY_INLINE Boards without(Boards a, Boards b) { return hn::AndNot(b, a); }
HWY_INLINE Boards either(Boards answer, Boards if_yes, Boards if_no) {
  return (answer & if_yes) | without(if_no, answer);
}
HWY_INLINE Boards is_empty(Boards a) { return hn::VecFromMask(Words{}, hn::Eq(a, hn::Zero(Words{}))); }
HWY_INLINE Boards is_above(Boards numbers, std::size_t bound) {
  const hn::RebindToSigned<Words> whole;
  const auto above = hn::Gt(hn::BitCast(whole, numbers), hn::Set(whole, static_cast<std::int64_t>(bound)));
  return hn::BitCast(Words{}, hn::VecFromMask(whole, above));
}
HWY_INLINE Boards first(Boards a) { return a & (hn::Zero(Words{}) - a); }
/// For one square, those that come before it, from a1.
HWY_INLINE Boards before(Boards square) { return square + as_boards(bytes::all<0xFF>()); }
HWY_INLINE Boards all_but_first(Boards a) { return a & before(a); }
/// A bit for each lane that is not empty.
HWY_INLINE unsigned filled_lanes(Boards a) {
  std::uint8_t empty = 0;
  hn::StoreMaskBits(Words{}, hn::Eq(a, hn::Zero(Words{})), &empty);
  return empty ^ ((1U << lane_count) - 1);
}

// Numbers.

/// Each number from 0 to 15 becomes that entry. A negative one becomes 0.
template <int... entries>
HWY_INLINE Numbers look_up(Numbers indices) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> table{static_cast<std::uint8_t>(entries)...};
  return hn::TableLookupBytesOr0(hn::LoadDup128(bytes::Bytes{}, table.data()), indices);
}

/// The same eight numbers in every lane.
template <int... numbers>
HWY_INLINE Numbers by_rank() {
  alignas(16) static constexpr std::array<std::uint8_t, 16> twice{static_cast<std::uint8_t>(numbers)...,
                                                                  static_cast<std::uint8_t>(numbers)...};
  return hn::LoadDup128(bytes::Bytes{}, twice.data());
}

/// Each lane's bytes in this order. 0x80 stands for a zero.
template <int... places>
HWY_INLINE Numbers rearranged(Boards words) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> order{places..., (places + 8)...};
  return hn::TableLookupBytesOr0(as_numbers(words), hn::LoadDup128(bytes::Bytes{}, order.data()));
}
template <int place>
HWY_INLINE Numbers byte_at(Boards words) {
  return rearranged<place, place, place, place, place, place, place, place>(words);
}
HWY_INLINE Boards flipped(Boards a) { return as_boards(rearranged<7, 6, 5, 4, 3, 2, 1, 0>(a)); }

template <int first_bit, int count>
HWY_INLINE Numbers bits_of(Numbers numbers) {
  return as_numbers(hn::ShiftRight<first_bit>(as_boards(numbers))) & bytes::all<(1 << count) - 1>();
}

/// For one square, its number.
HWY_INLINE Boards index_of(Boards square) {
  return hn::SumsOf8(hn::PopulationCount(as_numbers(before(square))));
}

/// The last square of each rank.
HWY_INLINE Boards last_in_ranks(Boards a) {
  const Numbers left = look_up<0, 1, 2, 2, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8, 8, 8>(bits_of<0, 4>(as_numbers(a)));
  const Numbers right = look_up<0, 16, 32, 32, 64, 64, 64, 64, 128, 128, 128, 128, 128, 128, 128, 128>(
      bits_of<4, 4>(as_numbers(a)));
  return as_boards(hn::Max(left, right));
}

// Geometry.

HWY_INLINE Boards on_file(Numbers files) { return as_boards(look_up<1, 2, 4, 8, 16, 32, 64, 128>(files)); }

/// One square in each lane.
class Place {
 public:
  /// From the square's number, given for each rank.
  explicit Place(Numbers squares)
      : file_(bits_of<0, 3>(squares)),
        ranks_up_(by_rank<0, 1, 2, 3, 4, 5, 6, 7>() - bits_of<3, 3>(squares)) {}

  Boards file() const { return on_file(file_); }
  /// The rank so many further up the board.
  template <int up = 0>
  Boards rank() const {
    return as_boards(hn::Eq(ranks_up_, bytes::all<(up & 0xFF)>()));
  }
  Boards square() const { return file() & rank(); }
  Boards diagonal() const { return on_file(file_ + ranks_up_); }
  Boards antidiagonal() const { return on_file(file_ - ranks_up_); }

  Boards next_files() const { return as_boards(look_up<2, 5, 10, 20, 40, 80, 160, 64>(file_)); }
  /// With the square itself.
  Boards king_steps() const { return (next_files() | file()) & as_boards(look_up<0xFF, 0xFF>(ranks_away())); }
  Boards knight_leaps() const {
    constexpr int none = 0x80;
    const Numbers row = look_up<none, 0, 8, none, none, none, none, none>(ranks_away());
    // Two files away, and then one file away.
    return as_boards(look_up<4, 8, 17, 34, 68, 136, 16, 32, 2, 5, 10, 20, 40, 80, 160, 64>(row + file_));
  }

 private:
  Numbers ranks_away() const {
    return hn::BitCast(bytes::Bytes{}, hn::Abs(hn::BitCast(hn::RebindToSigned<bytes::Bytes>{}, ranks_up_)));
  }

  Numbers file_;
  Numbers ranks_up_;  // from the square's rank to each one
};

/// The nearest pieces on the lines through a square.
struct Sight {
  Boards straight;
  Boards diagonal;
};

HWY_INLINE Sight sight_from(Place place, Boards occupied) {
  const Boards earlier = before(place.square());
  const Boards above = without(occupied, earlier | place.square());
  const Boards below = occupied & earlier;
  // Only a set's first square is cheap to find, so the lines that lead down are followed on a flipped board.
  const Boards mirrored = flipped(below);
  const auto up = [&](Boards line) HWY_ATTR { return first(above & line); };
  const auto down = [&](Boards flipped_line) HWY_ATTR { return first(mirrored & flipped_line); };
  return {
      up(place.rank()) | last_in_ranks(below & place.rank()) | up(place.file()) | flipped(down(place.file())),
      up(place.diagonal()) | up(place.antidiagonal()) |
          flipped(down(flipped(place.diagonal())) | down(flipped(place.antidiagonal())))};
}

/// Which role stands on each square, as the three binary digits of its `chess::Role`.
struct Roles {
  std::array<Boards, 3> digits;

  /// The same role on all squares.
  static Roles everywhere(Numbers role) {
    constexpr int x = 0xFF;
    return {{as_boards(look_up<0, x, 0, x, 0, x, 0, x>(role)),
             as_boards(look_up<0, 0, x, x, 0, 0, x, x>(role)),
             as_boards(look_up<0, 0, 0, 0, x, x, x, x>(role))}};
  }

  static_assert(chess::pawn == 0b001 && chess::knight == 0b010 && chess::bishop == 0b011 &&
                chess::rook == 0b100 && chess::queen == 0b101 && chess::king == 0b110);
  Boards pawns() const { return without(digits[0], digits[1] | digits[2]); }
  Boards knights() const { return without(digits[1], digits[0] | digits[2]); }
  Boards kings() const { return digits[1] & digits[2]; }
  Boards diagonal_sliders() const { return digits[0] & (digits[1] | digits[2]); }
  Boards straight_sliders() const { return without(digits[2], digits[1]); }

  Boards differences(const Roles& other) const {
    return (digits[0] ^ other.digits[0]) | (digits[1] ^ other.digits[1]) | (digits[2] ^ other.digits[2]);
  }

  /// For one square, its role as a number.
  Boards role_on(Boards square) const {
    const auto digit = [&](int place)
                           HWY_ATTR { return hn::Min(as_numbers(digits[place] & square), bytes::all<1>()); };
    const Numbers upper = digit(2) + digit(2) + digit(1);
    return hn::SumsOf8(upper + upper + digit(0));
  }

  /// Clears `lifted`, and then copies `placed` from `source`.
  void replace(Boards lifted, Boards placed, const Roles& source) {
    for (std::size_t i = 0; i < digits.size(); ++i)
      digits[i] = without(digits[i], lifted) | (source.digits[i] & placed);
  }

  /// The pieces of either colour that reach a square, where pawns do so from `pawn_origins`. Pawns aside,
  /// attacks are symmetric.
  Boards reaching(Place target, Sight sight, Boards pawn_origins) const {
    return (sight.straight & straight_sliders()) | (sight.diagonal & diagonal_sliders()) |
           (target.knight_leaps() & knights()) | (target.king_steps() & kings()) | (pawn_origins & pawns());
  }
};

}  // namespace pgnkit::replay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
