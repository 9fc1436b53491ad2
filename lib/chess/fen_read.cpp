#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "chess/fen.h"

namespace pgnkit::chess {
namespace {

using Field = Flaw::Field;
using Kind = Flaw::Kind;

// Far above any game, and far enough below 2^31 that no game can make a counter wrap.
constexpr std::uint32_t highest_counter = 999'999'999;

constexpr bool is_blank(char character) { return character == ' ' || character == '\t'; }

class FenParser {
 public:
  FenParser(std::string_view text, std::vector<Flaw>& flaws) : text_(text), flaws_(flaws) {}

  bool parse() {
    if (!split() || !placement()) return false;
    return (count_ < 2 || turn()) && (count_ < 3 || castling()) && (count_ < 4 || en_passant()) &&
           (count_ < 5 || counter(Field::halfmove_clock, "half-move clock", setup_.halfmove_clock)) &&
           (count_ < 6 || move_number());
  }

  const Setup& setup() const { return setup_; }

  /// The text that a flaw of the set-up is about.
  void locate(Flaw& flaw) const {
    std::string_view place = field(flaw.field);
    int index = 0;
    for (std::size_t i = 0; flaw.square && i < place.size(); ++i) {
      if (role_of_letter(place[i]) != no_role && index++ == (*flaw.square ^ 56)) place = place.substr(i, 1);
      if (i < place.size() && is_rank_digit(place[i])) index += place[i] - '0';
    }
    flaw.byte_offset = place.data() - text_.data();
    flaw.length = place.size();
  }

  void note_file_letters() {
    add(Kind::nonstandard, "castling-files", field(Field::castling),
        "castling rights name files only in Chess960");
  }

 private:
  std::string_view field(Field which) const { return fields_[static_cast<std::size_t>(which)]; }

  void add(Kind kind, std::string_view reason, std::string_view place, std::string message) {
    flaws_.push_back({kind, reason, std::move(message), Field::placement, std::nullopt,
                      static_cast<std::size_t>(place.data() - text_.data()), place.size()});
  }
  bool fail(std::string_view reason, std::string_view place, std::string message) {
    add(Kind::syntax, reason, place, std::move(message));
    return false;
  }

  bool split() {
    fields_.fill(text_.substr(text_.size()));
    std::optional<std::string_view> odd_gap;
    for (std::size_t at = 0; at < text_.size();) {
      const std::size_t gap = at;
      while (at < text_.size() && is_blank(text_[at])) ++at;
      const bool inner = gap > 0 && at < text_.size();
      if (!odd_gap && (inner ? at != gap + 1 || text_[gap] != ' ' : at != gap))
        odd_gap = text_.substr(gap, at - gap);
      if (at == text_.size()) break;
      if (count_ == fields_.size()) return fail("extra-field", text_.substr(at), "a FEN has only six fields");
      const std::size_t start = at;
      while (at < text_.size() && !is_blank(text_[at])) ++at;
      fields_[count_++] = text_.substr(start, at - start);
    }
    if (count_ == 0) return fail("placement", text_, "the FEN is empty");
    if (odd_gap)
      add(Kind::nonstandard, "spacing", *odd_gap, "one space stands between fields, and none around them");
    if (count_ < fields_.size()) {
      add(Kind::nonstandard, "missing-fields", fields_.back(),
          fmt::format("a FEN has six fields, not {}", count_));
    }
    return true;
  }

  bool placement() {
    const std::string_view text = field(Field::placement);
    int rank = 7;
    int file = 0;
    std::size_t rank_start = 0;
    const auto wrong_width = [&](std::size_t end) {
      return fail("placement", text.substr(rank_start, end - rank_start),
                  fmt::format("rank {} has {} squares, not 8", rank + 1, file));
    };
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char character = text[i];
      if (const Role role = role_of_letter(character); role != no_role) {
        if (file < 8) setup_.board.put(square_at(file, rank), character >= 'a' ? black : white, role);
        ++file;
      } else if (is_rank_digit(character)) {
        if (i > 0 && is_rank_digit(text[i - 1])) {
          return fail("placement", text.substr(i - 1, 2), "two counts of empty squares stand in a row");
        }
        file += character - '0';
      } else if (character == '/') {
        if (file != 8) return wrong_width(i);
        if (--rank < 0) return fail("placement", text.substr(i), "the board has more than 8 ranks");
        file = 0;
        rank_start = i + 1;
      } else {
        return fail("placement", text.substr(i, 1),
                    "expected a piece letter (KQRBNP) or a digit from 1 to 8");
      }
    }
    if (file != 8) return wrong_width(text.size());
    return rank == 0 || fail("placement", text, fmt::format("the board has {} ranks, not 8", 8 - rank));
  }

  bool turn() {
    const std::string_view text = field(Field::turn);
    setup_.turn = text == "b" ? black : white;
    return text == "w" || text == "b" || fail("turn", text, "the side to move is 'w' or 'b'");
  }

  bool castling() {
    const std::string_view text = field(Field::castling);
    if (text == "-") return true;
    int last_place = -1;
    bool orderly = true;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const Color color = text[i] >= 'a' ? black : white;
      const auto lower = static_cast<char>(color == white ? text[i] - 'A' + 'a' : text[i]);
      Setup::Rights& rights = setup_.castling[color];
      if (lower == 'k') {
        rights.kingside = true;
      } else if (lower == 'q') {
        rights.queenside = true;
      } else if (is_file_letter(lower)) {
        rights.rooks |= square_at(lower - 'a', relative_rank(color, 0));
      } else {
        return fail("castling", text.substr(i, 1),
                    "castling rights are '-', some of 'KQkq', or rooks' files");
      }
      // White before Black, and each from the kingside to the queenside.
      const int place = color * 10 + (lower == 'k' ? 0 : lower == 'q' ? 9 : 'i' - lower);
      orderly &= place > std::exchange(last_place, place);
    }
    if (!orderly)
      add(Kind::nonstandard, "castling-order", text, "castling rights stand once each, in the order KQkq");
    return true;
  }

  bool en_passant() {
    const std::string_view text = field(Field::en_passant);
    if (text == "-") return true;
    setup_.en_passant = parse_square(text);
    return (setup_.en_passant && (text[1] == '3' || text[1] == '6')) ||
           fail("en-passant", text, "the en passant field is '-' or a square on rank 3 or 6");
  }

  bool counter(Field which, std::string_view what, std::uint32_t& value) {
    const std::string_view text = field(which);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return (error == std::errc{} && end == text.data() + text.size() && value <= highest_counter) ||
           fail("counter", text, fmt::format("the {} is a whole number of at most nine digits", what));
  }

  bool move_number() {
    if (!counter(Field::move_number, "move number", setup_.move_number)) return false;
    if (setup_.move_number == 0)
      add(Kind::nonstandard, "move-number", fields_.back(), "move numbers start at 1");
    setup_.move_number = std::max(setup_.move_number, 1U);
    return true;
  }

  std::string_view text_;
  std::vector<Flaw>& flaws_;
  std::array<std::string_view, 6> fields_;
  std::size_t count_ = 0;
  Setup setup_;
};

}  // namespace

FenReading read_fen(std::string_view text, std::optional<Variant> variant) {
  FenReading reading;
  FenParser parser(text, reading.flaws);
  if (!parser.parse()) return reading;

  const Setup& setup = parser.setup();
  reading.variant = variant ? *variant : apparent_variant(setup);
  const bool names_files = (setup.castling[white].rooks | setup.castling[black].rooks).any();
  if (names_files && reading.variant == Variant::standard) parser.note_file_letters();

  const std::size_t located = reading.flaws.size();
  reading.position = admit(setup, reading.variant, reading.flaws);
  for (std::size_t i = located; i < reading.flaws.size(); ++i) parser.locate(reading.flaws[i]);
  return reading;
}

}  // namespace pgnkit::chess
