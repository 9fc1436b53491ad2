// Positions side by side in vectors, and the step that plays a written move on each without a branch.
// `chess::resolve` is the plain twin.
//
// Highway includes this file once for each kind of CPU, so its guard toggles.
#if defined(PGNKIT_REPLAY_LANE_POSITIONS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PGNKIT_REPLAY_LANE_POSITIONS_H
#undef PGNKIT_REPLAY_LANE_POSITIONS_H
#else
#define PGNKIT_REPLAY_LANE_POSITIONS_H
#endif

#include <cstring>

#include "chess/position.h"
#include "chess/san.h"
#include "replay/lane_boards.h"

#if PGNKIT_WIDE_VECTORS
HWY_BEFORE_NAMESPACE();
namespace pgnkit::replay::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

/// The bytes of a move's `pgn::Lexeme` in each lane, or none in a lane that sits out.
struct Written {
  // Its last byte holds the bit fields of the `chess::San`.
  static constexpr int to_byte = 4, role_byte = 5, origin_byte = 6, signs_byte = 7;
  static constexpr int capture_bit = 0x08, check_bit = 0x10, mate_bit = 0x20, form_bits = 0xC0;

  Boards words;

  Numbers to() const { return byte_at<to_byte>(words); }
  Numbers role() const { return byte_at<role_byte>(words); }
  Numbers origin() const { return byte_at<origin_byte>(words); }

  Boards is_routine() const { return has<0x80, 0x80>(byte_at<0>(words)); }
  Boards is_quiet() const { return has<capture_bit, 0>(byte_at<signs_byte>(words)); }
  Boards claims_check() const { return words & check_sign(); }
  Boards is_plain_castling() const {
    return has < form_bits | capture_bit | mate_bit, chess::San::castling << 6 > (byte_at<signs_byte>(words));
  }
  static Boards check_sign() { return as_boards(by_rank<0, 0, 0, 0, 0, 0, 0, check_bit>()); }

  Boards names_no_rank() const { return has<0xF0, 0>(origin()); }
  Boards origin_squares() const {
    const Numbers files = look_up<0xFF, 1, 2, 4, 8, 16, 32, 64, 128>(bits_of<0, 4>(origin()));
    const Numbers rank = origin() & bytes::all<0xF0>();
    const Boards named_rank =
        as_boards(hn::Eq(rank, by_rank<0x10, 0x20, 0x30, 0x40, 0x50, 0x60, 0x70, 0x80>()));
    return as_boards(files) & (named_rank | names_no_rank());
  }

  template <int mask, int wanted>
  static Boards has(Numbers numbers) {
    return as_boards(hn::Eq(numbers & bytes::all<mask>(), bytes::all<wanted>()));
  }
};

/// What a step did. `moves` and `spellings` are empty where it played nothing.
struct Outcome {
  Boards played;
  Boards moves;      ///< the bytes of a `chess::Move`
  Boards spellings;  ///< as `Written`, with the standard's signs
};

HWY_INLINE std::uint64_t word_of(chess::Move move) {
  // The padding at its end must not count.
  std::uint64_t word = 0;
  std::memcpy(&word, &move, offsetof(chess::Move, kind) + 1);
  return word;
}

struct Positions {
  Roles roles;
  std::array<Boards, 2> men;
  Boards unmoved;               ///< the kings and castling rooks
  std::array<Boards, 2> kings;  ///< each one's square, as a number on every rank
  Boards faults;                ///< anything here shows that a lane's line has had a bad move

  /// Plays each move that `chess::is_routine` and fits just one piece.
  template <chess::Color us, bool spell>
  Outcome play_routine(Written written) {
    constexpr int back = us == chess::white ? -1 : 1;
    const Place target(written.to());
    const Sight sight = sight_from(target, occupied());
    const Boards double_steps = sight.straight & target.rank<2 * back>() & on_rank<us, 1>(0xFF);
    const Boards pawn_origins = (target.king_steps() & target.rank<back>()) | double_steps;
    const Roles role = Roles::everywhere(written.role());
    const Boards able =
        without(roles.reaching(target, sight, pawn_origins), roles.differences(role)) & men[us];
    const Boards movers = able & written.origin_squares();

    const Boards fit_targets = without(men[~us] ^ written.is_quiet(), men[us]);
    Boards played = without(written.is_routine() & is_empty(all_but_first(movers)),
                            is_empty(movers) | is_empty(target.square() & fit_targets));
    if constexpr (spell) {
      const Boards with_origin = without(as_boards(written.origin()) & played, role.pawns());
      if (filled_lanes(with_origin) != 0) [[unlikely]]
        played &= is_empty(with_origin) | (written.names_no_rank() & are_rivals<us>(able ^ movers));
    }

    const Boards from = movers & played;
    const Boards to = target.square() & played;
    constexpr int none = 0x80;
    const Numbers to_and_role =
        rearranged<none, Written::to_byte, Written::role_byte, none, none, none, none, none>(written.words);
    const Boards moves = index_of(from) | as_boards(to_and_role) | hn::ShiftLeft<24>(roles.role_on(to));
    men[~us] = without(men[~us], to);
    move<us>(from, to, role);
    kings[us] = either(role.kings() & played, as_boards(written.to()), kings[us]);
    return look_at_kings<us, spell>(written, played, moves);
  }

  /// Plays each castling from the usual squares.
  template <chess::Color us, bool spell>
  Outcome castle(Written written) {
    const Boards kingside = Written::has<7, 6>(written.to());
    const auto by_wing = [&](int on_kingside, int on_queenside) HWY_ATTR {
      return either(kingside, on_rank<us, 0>(on_kingside), on_rank<us, 0>(on_queenside));
    };
    const Boards king = on_rank<us, 0>(0b0001'0000);
    const Boards rook = by_wing(0b1000'0000, 0b0000'0001);
    const Boards way = by_wing(0b0110'0000, 0b0000'1110);
    const Boards obstacles =
        without(king | rook, unmoved & men[us]) | without(king, roles.kings()) | (way & occupied());
    Boards played = written.is_plain_castling() & is_empty(obstacles);
    if (filled_lanes(played) == 0) return {played, played, played};

    const Numbers target = written.to() + bytes::all<us == chess::white ? 0 : 56>();
    const Numbers crossed = hn::AverageRound(target, as_numbers(kings[us]));
    played &=
        is_empty(attackers<~us>(kings[us], occupied()) | attackers<~us>(as_boards(crossed), occupied()));
    move<us>(king & played, Place(target).square() & played, Roles::everywhere(bytes::all<chess::king>()));
    move<us>(rook & played, Place(crossed).square() & played, Roles::everywhere(bytes::all<chess::rook>()));
    kings[us] = either(played, as_boards(target), kings[us]);

    const auto castling_with = [](int rook_file) HWY_ATTR {
      const int home = chess::relative_rank(us, 0);
      return hn::Set(Words{}, word_of(chess::Move::castle(chess::square_at(4, home),
                                                          chess::square_at(rook_file, home))));
    };
    return look_at_kings<us, spell>(written, played, either(kingside, castling_with(7), castling_with(0)));
  }

 private:
  Boards occupied() const { return men[chess::white] | men[chess::black]; }

  /// These files of a rank that is counted from that side.
  template <chess::Color side, int rank>
  static Boards on_rank(std::uint64_t files) {
    return each(chess::Bitboard{files << 8 * chess::relative_rank(side, rank)});
  }

  /// Onto a square that holds none of `us`.
  template <chess::Color us>
  void move(Boards from, Boards to, const Roles& role) {
    roles.replace(from | to, to, role);
    men[us] ^= from | to;
    unmoved = without(unmoved, from | to);
  }

  template <chess::Color by>
  Boards attackers(Boards squares, Boards blockers) const {
    const Place target(as_numbers(squares));
    const Boards pawn_origins = target.next_files() & target.rank<by == chess::white ? -1 : 1>();
    return roles.reaching(target, sight_from(target, blockers), pawn_origins) & men[by];
  }

  /// Whether there are such pieces, and it is certain that none is pinned.
  template <chess::Color us>
  Boards are_rivals(Boards pieces) const {
    return without(is_empty(attackers<~us>(kings[us], occupied() ^ pieces)), is_empty(pieces));
  }

  template <chess::Color us, bool spell>
  Outcome look_at_kings(Written written, Boards played, Boards moves) {
    faults |= attackers<~us>(kings[us], occupied()) & played;
    Outcome outcome{played, moves & played, written.words & played};
    if (const Boards claims = written.claims_check() & played; spell || filled_lanes(claims) != 0) {
      const Boards no_check = is_empty(attackers<us>(kings[~us], occupied()));
      faults |= claims & no_check;
      outcome.spellings |= without(Written::check_sign() & played, no_check);
    }
    return outcome;
  }
};

/// The same positions in memory, where single lanes can be read and set.
class PositionsApart {
 public:
  void set(std::size_t lane, const chess::Position& position) {
    const chess::Board& board = position.board();
    const std::array<chess::Bitboard, 3> digits = board.role_digits();
    for (std::size_t i = 0; i < digits.size(); ++i) digits_[i][lane] = digits[i].bits();
    for (const chess::Color color : {chess::white, chess::black}) {
      men_[color][lane] = board.pieces(color).bits();
      kings_[color][lane] = std::uint64_t{0x0101010101010101} * board.pieces(color, chess::king).first();
    }
    unmoved_[lane] = position.unmoved().bits();
  }
  void mark_faulty(std::size_t lane) { faults_[lane] = 1; }

  bool is_faulty(std::size_t lane) const { return faults_[lane] != 0; }
  chess::Bitboard unmoved(std::size_t lane) const { return chess::Bitboard{unmoved_[lane]}; }
  chess::Board board(std::size_t lane) const {
    const auto in_lane = [lane](const LaneWords& words) { return chess::Bitboard{words[lane]}; };
    return {{in_lane(men_[0]), in_lane(men_[1])},
            {in_lane(digits_[0]), in_lane(digits_[1]), in_lane(digits_[2])}};
  }

  Positions together() const {
    return {{{load(digits_[0]), load(digits_[1]), load(digits_[2])}},
            {load(men_[0]), load(men_[1])},
            load(unmoved_),
            {load(kings_[0]), load(kings_[1])},
            load(faults_)};
  }
  void take(const Positions& positions) {
    for (std::size_t i = 0; i < digits_.size(); ++i) store(positions.roles.digits[i], digits_[i]);
    for (const chess::Color color : {chess::white, chess::black}) {
      store(positions.men[color], men_[color]);
      store(positions.kings[color], kings_[color]);
    }
    store(positions.unmoved, unmoved_);
    store(positions.faults, faults_);
  }

 private:
  std::array<LaneWords, 3> digits_{};
  std::array<LaneWords, 2> men_{};
  std::array<LaneWords, 2> kings_{};
  LaneWords unmoved_{};
  LaneWords faults_{};
};

}  // namespace pgnkit::replay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
