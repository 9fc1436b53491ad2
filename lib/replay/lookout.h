// Both armies in vector registers, to tell in a dozen instructions whether a square is attacked.
// `Board::is_attacked` is the plain twin.
//
// Highway includes this file once for each kind of CPU, so its guard toggles.
#if defined(PGNKIT_REPLAY_LOOKOUT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGNKIT_REPLAY_LOOKOUT_H
#undef PGNKIT_REPLAY_LOOKOUT_H
#else
#define PGNKIT_REPLAY_LOOKOUT_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "chess/board.h"

HWY_BEFORE_NAMESPACE();
namespace pgnkit::replay::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

/// Four bitboards, in as few vectors as the CPU allows.
class Four {
 public:
  Four() = default;
  explicit Four(const chess::Lanes& boards) {
    for (std::size_t i = 0; i < parts; ++i)
      parts_[i] = hn::LoadU(Tag{}, reinterpret_cast<const std::uint64_t*>(&boards[i * lanes]));
  }
  static Four times(chess::Bitboard board) {
    Four result;
    for (Part& part : result.parts_) part = hn::Set(Tag{}, board.bits());
    return result;
  }

  Four operator&(Four other) const {
    return each(other, [](Part a, Part b) HWY_ATTR { return hn::And(a, b); });
  }
  Four operator|(Four other) const {
    return each(other, [](Part a, Part b) HWY_ATTR { return hn::Or(a, b); });
  }
  Four operator-(Four other) const {
    return each(other, [](Part a, Part b) HWY_ATTR { return hn::AndNot(b, a); });
  }

  /// Each lane's lowest square, if it is among `wanted`.
  Four first_among(Four wanted) const {
    return each(wanted,
                [](Part a, Part b) HWY_ATTR { return hn::And(hn::And(a, b), hn::Sub(hn::Zero(Tag{}), a)); });
  }
  /// Something in each lane whose highest square is among `wanted`. No lane holds h8.
  Four last_among(Four wanted) const {
    return each(wanted, [](Part a, Part b) HWY_ATTR {
      // Of two disjoint sets, the one with the highest square is the greater number.
      return hn::ShiftRight<63>(hn::Sub(hn::AndNot(b, a), hn::And(a, b)));
    });
  }

  bool any() const {
    Part all = parts_[0];
    for (std::size_t i = 1; i < parts; ++i) all = hn::Or(all, parts_[i]);
    return !hn::AllTrue(Tag{}, hn::Eq(all, hn::Zero(Tag{})));
  }

 private:
  using Tag = hn::CappedTag<std::uint64_t, 4>;
  using Part = hn::Vec<Tag>;
  static constexpr std::size_t lanes = hn::MaxLanes(Tag{});
  static constexpr std::size_t parts = 4 / lanes;

  template <typename Operation>
  Four each(Four other, Operation operation) const {
    for (std::size_t i = 0; i < parts; ++i) other.parts_[i] = operation(parts_[i], other.parts_[i]);
    return other;
  }

  Part parts_[parts];
};

class Lookout {
 public:
  explicit Lookout(const chess::Board& board) : occupied_(Four::times(board.occupied())) {
    Four sliders = Four::times({});
    Four steppers = sliders;
    for (const chess::Role role : chess::all_roles) {
      sliders = sliders | (Four::times(board.pieces(role)) & Four(lanes_of[role].sliding));
      steppers = steppers | (Four::times(board.pieces(role)) & Four(lanes_of[role].stepping));
    }
    for (const chess::Color color : {chess::white, chess::black}) {
      const Four men = Four::times(board.pieces(color));
      armies_[color] = {sliders & men, steppers & men};
    }
  }

  /// Takes off whatever of that colour stands there. Any other piece must be put back.
  void lift(chess::Color color, chess::Square square) {
    const Four place = at(square);
    armies_[color] = {armies_[color].sliders - place, armies_[color].steppers - place};
    occupied_ = occupied_ - place;
  }

  void put(chess::Color color, chess::Role role, chess::Square square) {
    const Four place = at(square);
    armies_[color] = {armies_[color].sliders | (place & Four(lanes_of[role].sliding)),
                      armies_[color].steppers | (place & Four(lanes_of[role].stepping))};
    occupied_ = occupied_ | place;
  }

  bool is_attacked(chess::Square target, chess::Color by) const {
    const chess::Rays& rays = chess::rays_from(target);
    const Army& army = armies_[by];
    return ((Four(rays.upward) & occupied_).first_among(army.sliders) |
            (Four(rays.downward) & occupied_).last_among(army.sliders) |
            (Four(rays.steppers[by]) & army.steppers))
        .any();
  }

 private:
  /// In the lanes of `chess::Rays`: the sliders along each line, and the pawns, the knights and the king.
  struct Army {
    Four sliders;
    Four steppers;
  };

  struct alignas(64) RoleLanes {
    chess::Lanes sliding;
    chess::Lanes stepping;
  };
  static constexpr chess::Bitboard o{}, x = chess::Bitboard::all();
  static constexpr std::array<RoleLanes, 7> lanes_of{{
      {},
      {{o, o, o, o}, {x, o, o, o}},  // pawn
      {{o, o, o, o}, {o, x, o, o}},  // knight
      {{o, o, x, x}, {o, o, o, o}},  // bishop
      {{x, x, o, o}, {o, o, o, o}},  // rook
      {{x, x, x, x}, {o, o, o, o}},  // queen
      {{o, o, o, o}, {o, o, x, o}},  // king
  }};

  /// A load fills a vector faster than a shift does.
  static Four at(chess::Square square) {
    static constexpr auto singles = [] {
      std::array<chess::Bitboard, 64> table;
      for (const chess::Square each : chess::Bitboard::all()) table[each] = each;
      return table;
    }();
    return Four::times(singles[square]);
  }

  std::array<Army, 2> armies_;
  Four occupied_;
};

}  // namespace pgnkit::replay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
