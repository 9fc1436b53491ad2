#include "chess/epd.h"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/core.h>

#include "chess/fen_syntax.h"

namespace pgnkit::chess {
namespace {

using Kind = Flaw::Kind;

constexpr std::size_t longest_opcode = 15;
constexpr std::size_t longest_string = 255;

bool is_standard_opcode(std::string_view word) {
  constexpr auto opcodes =
      std::to_array<std::string_view>({"acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc",
                                       "id", "nic", "pm", "pv", "rc", "sm", "sv"});
  const bool numbered =
      word.size() == 2 && (word[0] == 'c' || word[0] == 'v') && parse_counter(word.substr(1));
  return numbered || std::ranges::find(opcodes, word) != opcodes.end();
}

bool is_opcode(std::string_view word) {
  const auto fits = [](char c) { return starts_opcode(c) || (c >= '0' && c <= '9') || c == '_'; };
  return starts_opcode(word.front()) && std::ranges::all_of(word, fits);
}

/// Whether `word` begins another operation, rather than following `operands` as one more.
bool lacks_semicolon(std::string_view opcode, std::string_view operands, std::string_view word) {
  // Among moves, "c4" is a move, and any other opcode is found unreadable.
  if (operands.empty() || operands_of(opcode) != Operands::other || !is_standard_opcode(word)) return false;
  if (operands.ends_with('"')) return true;
  // Text without quotes may mention an opcode, as in `c0 the bm is forced;`.
  const bool is_comment = opcode.size() == 2 && opcode[0] == 'c' && parse_counter(opcode.substr(1));
  return !is_comment && operands_of(word) != Operands::other;
}

void drop_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

/// With both quotes, or nothing if it is never closed.
std::optional<std::size_t> string_length(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return std::nullopt;
}

class OperationParser {
 public:
  OperationParser(std::string_view text, EpdReading& reading)
      : text_(text), rest_(text.substr(reading.fen.length)), reading_(reading) {}

  void parse() {
    while (find_opcode() && read_operation()) {
    }
    if (reading_.fen.fields > 4 && !reading_.operations.empty()) {
      add(Kind::nonstandard, "counters", reading_.operations.front().opcode,
          "operations follow four fields; the counters go in hmvc and fmvn");
    }
  }

 private:
  void add(Kind kind, std::string_view reason, std::string_view place, std::string message) {
    reading_.flaws.push_back({kind, reason, std::move(message), Flaw::Field::placement, std::nullopt,
                              static_cast<std::size_t>(place.data() - text_.data()), place.size()});
  }
  bool fail(std::string_view reason, std::string_view place, std::string message) {
    add(Kind::syntax, reason, place, std::move(message));
    return false;
  }
  void note_layout(std::string_view place) {
    if (layout_noted_) return;
    layout_noted_ = true;
    add(Kind::nonstandard, "layout", place,
        "an operation has one space before it and a semicolon at its end");
  }

  bool find_opcode() {
    const std::string_view gap = rest_.substr(0, rest_.find_first_not_of(" \t;"));
    rest_.remove_prefix(gap.size());
    if (gap != (rest_.empty() ? "" : " ")) note_layout(gap);
    return !rest_.empty();
  }

  bool read_operation() {
    const std::string_view whole = rest_;
    const std::string_view opcode = take_operand(rest_);
    // With no semicolon anywhere, only a well-known opcode tells an operation from a broken counter.
    const bool plausible = !reading_.operations.empty() || is_standard_opcode(opcode) ||
                           (text_.find(';') != std::string_view::npos);
    if (!plausible)
      return fail("extra-field", whole, "this is neither a field of the FEN nor an EPD operation");
    if (!is_opcode(opcode))
      return fail("opcode", opcode, "an opcode is a letter, then letters, digits or '_'");
    if (opcode.size() > longest_opcode)
      add(Kind::nonstandard, "length", opcode,
          fmt::format("an opcode has at most {} characters", longest_opcode));

    drop_blanks(rest_);
    std::string_view operands = rest_.substr(0, 0);
    for (; !rest_.empty() && rest_.front() != ';'; drop_blanks(rest_)) {
      if (rest_.front() == '"' && !string_length(rest_))
        return fail("unclosed-string", rest_, "this string has no closing quote");
      const std::string_view operand = take_operand(rest_);
      if (lacks_semicolon(opcode, operands, operand)) {
        add(Kind::syntax, "semicolon", operand, fmt::format("a semicolon is missing before {}", operand));
        rest_ = {operands.end(), rest_.end()};
        break;
      }
      if (operand.size() > longest_string + 2)
        add(Kind::nonstandard, "length", operand,
            fmt::format("a string has at most {} bytes", longest_string));
      operands = {operands.begin(), rest_.begin()};
    }
    const std::size_t plain_length = opcode.size() + (operands.empty() ? 0 : operands.size() + 1);
    if (rest_.empty() || whole.size() - rest_.size() != plain_length) note_layout(opcode);
    if (rest_.starts_with(';')) rest_.remove_prefix(1);

    if ((opcode == "hmvc" || opcode == "fmvn") && !set_counter(opcode, operands)) return false;
    reading_.operations.push_back({opcode, operands});
    return true;
  }

  bool set_counter(std::string_view opcode, std::string_view operands) {
    const std::optional<std::uint32_t> value = parse_counter(operands);
    if (!value) {
      return fail("operand", operands.empty() ? opcode : operands,
                  fmt::format("{} takes a whole number of at most nine digits", opcode));
    }
    std::optional<Position>& position = reading_.fen.reading.position;
    if (!position) return true;
    const bool is_clock = opcode == "hmvc";
    const Position counted =
        Position::unchecked(position->board(), position->turn(), position->castling_rooks(),
                            position->passed_square(), is_clock ? *value : position->halfmove_clock(),
                            is_clock ? position->move_number() : std::max(*value, 1U));
    const bool differs = counted.halfmove_clock() != position->halfmove_clock() ||
                         counted.move_number() != position->move_number();
    if (differs && reading_.fen.fields > (is_clock ? 4 : 5))
      return fail("operand", operands, fmt::format("{} contradicts the counter in the FEN", opcode));
    position = counted;
    return true;
  }

  std::string_view text_;
  std::string_view rest_;
  EpdReading& reading_;
  bool layout_noted_ = false;
};

}  // namespace

Operands operands_of(std::string_view opcode) {
  if (opcode == "bm" || opcode == "am") return Operands::alternative_moves;
  if (opcode == "pv" || opcode == "sv") return Operands::line_of_moves;
  return opcode == "pm" || opcode == "sm" ? Operands::one_move : Operands::other;
}

std::string_view take_operand(std::string_view& operands) {
  drop_blanks(operands);
  std::size_t length = 0;
  if (operands.starts_with('"')) {
    length = string_length(operands).value_or(operands.size());
  } else {
    while (length < operands.size() && !is_blank(operands[length]) && operands[length] != ';') ++length;
  }
  const std::string_view operand = operands.substr(0, length);
  operands.remove_prefix(length);
  return operand;
}

EpdReading::EpdReading(std::string_view text, Variant variant) : fen(read_leading_fen(text, variant)) {
  if (fen.length == text.size()) return;
  // After a broken FEN there is no telling where the operations begin.
  const auto is_syntax = [](const Flaw& flaw) { return flaw.kind == Kind::syntax; };
  if (std::ranges::none_of(fen.reading.flaws, is_syntax)) OperationParser(text, *this).parse();
}

}  // namespace pgnkit::chess
