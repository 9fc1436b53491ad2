#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "chess/cpu.h"
#include "chess/fen.h"
#include "chess/fen_syntax.h"
#include "chess/placement.h"

namespace pgnkit::chess {
namespace {

using Field = Flaw::Field;
using Kind = Flaw::Kind;

enum class Extent : std::uint8_t { whole_text, leading };

class FenParser {
 public:
  FenParser(std::string_view text, Extent extent, std::vector<Flaw>& flaws)
      : text_(text), extent_(extent), flaws_(flaws) {}

  bool parse() {
    if (!split() || !placement()) return false;
    return (count_ < 2 || turn()) && (count_ < 3 || castling()) && (count_ < 4 || en_passant()) &&
           (count_ < 5 || counter(Field::halfmove_clock, "half-move clock", setup_.halfmove_clock)) &&
           (count_ < 6 || move_number());
  }

  std::size_t length() const { return length_; }
  std::size_t field_count() const { return count_; }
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
  std::string_view field(Field which) const {
    const auto index = static_cast<std::size_t>(which);
    return index < count_ ? fields_[index] : text_.substr(length_, 0);
  }

  void add(Kind kind, std::string_view reason, std::string_view place, std::string_view message) {
    flaws_.push_back({kind, reason, std::string(message), Field::placement, std::nullopt,
                      static_cast<std::size_t>(place.data() - text_.data()), place.size()});
  }
  bool fail(std::string_view reason, std::string_view place, std::string_view message) {
    add(Kind::syntax, reason, place, message);
    return false;
  }

  std::size_t skip_blanks(std::size_t at) const {
    while (at < text_.size() && is_blank(text_[at])) ++at;
    return at;
  }
  bool ends_field(char character) const {
    return is_blank(character) || (character == ';' && extent_ == Extent::leading);
  }
  bool has_field_at(std::size_t at) const {
    if (at == text_.size() || extent_ == Extent::whole_text) return at < text_.size();
    return text_[at] != ';' && count_ < 6 && (count_ != 4 || !starts_opcode(text_[at]));
  }

  bool split() {
    std::size_t start = skip_blanks(0);
    std::string_view odd_gap = text_.substr(0, start);
    for (; has_field_at(start); start = skip_blanks(length_)) {
      if (count_ == fields_.size())
        return fail("extra-field", text_.substr(start), "a FEN has only six fields");
      if (count_ > 0 && (start != length_ + 1 || text_[length_] != ' ') && odd_gap.empty())
        odd_gap = text_.substr(length_, start - length_);
      std::size_t at = start;
      while (at < text_.size() && !ends_field(text_[at])) ++at;
      fields_[count_++] = {text_.data() + start, at - start};
      length_ = at;
    }
    if (count_ == 0) return fail("placement", text_, "the FEN is empty");
    if (odd_gap.empty() && extent_ == Extent::whole_text) odd_gap = text_.substr(length_);
    if (!odd_gap.empty())
      add(Kind::nonstandard, "spacing", odd_gap, "one space stands between fields, and none around them");
    if (count_ < fields_.size() && extent_ == Extent::whole_text) {
      add(Kind::nonstandard, "missing-fields", field(Field::move_number),
          fmt::format("a FEN has six fields, not {}", count_));
    }
    return true;
  }

  bool placement() {
    const std::string_view text = field(Field::placement);
    if (read_placement(text, setup_.board)) return true;
    int rank = 7;
    int file = 0;
    std::size_t rank_start = 0;
    const auto wrong_width = [&](std::size_t end) {
      return fail("placement", text.substr(rank_start, end - rank_start),
                  fmt::format("rank {} has {} squares, not 8", rank + 1, file));
    };
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char character = text[i];
      if (role_of_letter(character) != no_role) {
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
    return fail("placement", text, fmt::format("the board has {} ranks, not 8", 8 - rank));
  }

  bool turn() {
    const std::string_view text = field(Field::turn);
    setup_.turn = static_cast<Color>(text[0] == 'b');
    return (text.size() == 1 && text[0] == "wb"[setup_.turn]) ||
           fail("turn", text, "the side to move is 'w' or 'b'");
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
    const std::optional<std::uint32_t> number = parse_counter(text);
    value = number.value_or(0);
    return number ||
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
  Extent extent_;
  std::vector<Flaw>& flaws_;
  std::array<std::string_view, 6> fields_;
  std::size_t count_ = 0;
  std::size_t length_ = 0;
  Setup setup_;
};

[[gnu::noinline]] LeadingFen read_in_any_spelling(std::string_view text, Extent extent,
                                                  std::optional<Variant> variant) {
  LeadingFen fen;
  FenReading& reading = fen.reading;
  FenParser parser(text, extent, reading.flaws);
  const bool parsed = parser.parse();
  fen.length = parser.length();
  fen.fields = parser.field_count();
  if (!parsed) return fen;

  const Setup& setup = parser.setup();
  reading.variant = variant ? *variant : apparent_variant(setup);
  const bool names_files = (setup.castling[white].rooks | setup.castling[black].rooks).any();
  if (names_files && reading.variant == Variant::standard) parser.note_file_letters();

  const std::size_t located = reading.flaws.size();
  reading.position = admit(setup, reading.variant, reading.flaws);
  for (std::size_t i = located; i < reading.flaws.size(); ++i) parser.locate(reading.flaws[i]);
  return fen;
}

/// How much of a text is a FEN.
struct Measure {
  std::size_t length = 0;
  std::size_t fields = 0;
};

/// The quick way, for four or six fields in the standard's own spelling. No fields says nothing.
PGNKIT_HOT Measure read_routine(std::string_view text, Setup& setup) {
  const std::string_view placement = text.substr(0, text.find(' '));
  std::string_view rest = text.substr(placement.size());
  if (rest.size() < std::string_view{" w - -"}.size() || !read_placement(placement, setup.board)) return {};
  const auto take = [&rest](char wanted) {
    if (rest.empty() || rest.front() != wanted) return false;
    rest.remove_prefix(1);
    return true;
  };

  setup.turn = static_cast<Color>(rest[1] == 'b');
  if (rest[1] != "wb"[setup.turn] || rest[2] != ' ') return {};
  rest.remove_prefix(3);
  if (!take('-')) {
    if (rest.front() == ' ') return {};
    setup.castling = {{{take('K'), take('Q'), {}}, {take('k'), take('q'), {}}}};
  }
  if (!take(' ')) return {};
  if (!take('-')) {
    setup.en_passant = parse_square(rest.substr(0, 2));
    if (!setup.en_passant || (rest[1] != '3' && rest[1] != '6')) return {};
    rest.remove_prefix(2);
  }
  if (rest.empty() || (rest.size() > 1 && rest[0] == ' ' && starts_opcode(rest[1])))
    return {text.size() - rest.size(), 4};

  const bool counted = take(' ') && take_digits(rest, setup.halfmove_clock) && take(' ') &&
                       take_digits(rest, setup.move_number) && setup.move_number != 0;
  if (!counted || !(rest.empty() || rest.front() == ' ' || rest.front() == ';')) return {};
  return {text.size() - rest.size(), 6};
}

}  // namespace

FenReading read_fen(std::string_view text, std::optional<Variant> variant) {
  Setup setup;
  if (const Measure routine = read_routine(text, setup);
      routine.fields == 6 && routine.length == text.size()) {
    FenReading reading{std::nullopt, variant ? *variant : apparent_variant(setup), {}};
    reading.position = admit(setup, reading.variant, reading.flaws);
    if (reading.flaws.empty()) return reading;
  }
  return read_in_any_spelling(text, Extent::whole_text, variant).reading;
}

LeadingFen read_leading_fen(std::string_view text, Variant variant) {
  Setup setup;
  std::vector<Flaw> flaws;
  const Measure routine = read_routine(text, setup);
  LeadingFen fen{
      {routine.fields != 0 ? admit(setup, variant, flaws) : std::nullopt, variant, std::move(flaws)},
      routine.length,
      routine.fields};
  // Only the full parser knows where each field stands.
  if (routine.fields == 0 || !fen.reading.flaws.empty())
    fen = read_in_any_spelling(text, Extent::leading, variant);
  return fen;
}

}  // namespace pgnkit::chess
