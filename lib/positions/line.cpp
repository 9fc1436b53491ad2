#include "positions/line.h"

#include <array>
#include <utility>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "pgn/typography.h"
#include "replay/findings_log.h"
#include "text/ascii.h"
#include "text/decimal.h"
#include "text/encoding.h"

namespace pgnkit::positions {
namespace {

using chess::Flaw;

std::string_view without_blanks(std::string_view text) {
  const std::size_t begin = pgn::skip_blanks(text, 0);
  std::size_t end = begin;
  // Forwards, since the last byte of a character may look like a blank.
  for (std::size_t at = begin; at < text.size(); at = pgn::skip_blanks(text, end)) {
    end = at + text::first_character(text.substr(at)).length;
    while (end < text.size() && text[end] > ' ' && text::is_ascii(text[end])) ++end;
  }
  return text.substr(begin, end - begin);
}

/// Without what spreadsheets, source code, word processors and `grep FEN *.pgn` put round a position.
std::string_view content_of(std::string_view line) {
  if (line.size() > longest_line) return line.substr(0, 0);
  if (!line.empty() && text::is_alphanumeric(line.front()) && line.back() > ' ' &&
      text::is_ascii(line.back()))
    return line;
  constexpr auto wrappers = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"\"", "\""}, {"\"", "\","}, {"'", "'"}, {"'", "',"}, {"`", "`"}, {"“", "”"}, {"[FEN \"", "\"]"}});
  line = without_blanks(line);
  for (const auto& [open, close] : wrappers) {
    if (line.starts_with(open) && line.substr(open.size()).ends_with(close))
      return without_blanks(line.substr(open.size(), line.size() - open.size() - close.size()));
  }
  return line;
}

class Judge {
 public:
  Judge(const Line& line, std::string_view content, const Rules& rules,
        std::vector<replay::Finding>& findings)
      : line_(line), epd_(line.epd()), content_(content), rules_(rules), log_(rules.policy, findings) {}

  void judge() {
    if (line_.too_long()) {
      add(codes::limit_exceeded, "line-length", line_.text().substr(0, 1),
          fmt::format("the line is longer than {} bytes", text::grouped(longest_line)));
      return;
    }
    if (rules_.strict) judge_surroundings();
    for (const Flaw& flaw : epd_.fen.reading.flaws) judge_fen(flaw);
    for (const Flaw& flaw : epd_.flaws) judge_epd(flaw);
    if (line_.position()) {
      judge_field_count();
      for (const chess::Operation& operation : epd_.operations) judge_moves(operation);
    }
    if (epd_.operations.size() > 1) judge_repeats();
  }

 private:
  std::uint32_t offset_of(std::string_view place) const { return place.data() - line_.text().data(); }

  void add(const replay::Code& code, std::string_view reason, std::string_view place, std::string message,
           std::string remedy = {}) {
    log_.add({&code,
              reason,
              {offset_of(place), static_cast<std::uint32_t>(place.size())},
              std::move(message),
              std::move(remedy),
              0,
              false,
              line_.position()});
  }
  void add(const replay::Code& code, const Flaw& flaw, std::string remedy = {}) {
    add(code, flaw.reason, content_.substr(flaw.byte_offset, flaw.length), flaw.message, std::move(remedy));
  }

  void judge_surroundings() {
    const std::string_view before = line_.text().substr(0, offset_of(content_));
    const std::string_view after = line_.text().substr(before.size() + content_.size());
    if (before.empty() && after.empty()) return;
    add(codes::strict_fen, "surroundings", before.empty() ? after : before,
        "no blanks, quotes or byte order mark stand round a position");
  }

  void judge_fen(const Flaw& flaw) {
    if (flaw.kind == Flaw::Kind::impossible) {
      const bool suggests_960 = flaw.reason == "castling-rights" && castles_in_chess960();
      add(codes::unreachable, flaw, suggests_960 ? "if this is Chess960, give --chess960" : "");
    } else if (flaw.kind != Flaw::Kind::nonstandard) {
      add(codes::bad_fen, flaw);
    } else if (rules_.strict) {
      add(codes::strict_fen, flaw);
    }
  }

  bool castles_in_chess960() const {
    const chess::FenReading reading = chess::read_fen(line_.fen(), chess::Variant::chess960);
    return std::ranges::find(reading.flaws, "castling-rights", &Flaw::reason) == reading.flaws.end();
  }

  void judge_epd(const Flaw& flaw) {
    if (flaw.kind == Flaw::Kind::syntax) {
      add(flaw.reason == "extra-field" ? codes::bad_fen : codes::bad_operation, flaw);
    } else if (rules_.strict) {
      add(codes::strict_epd, flaw);
    }
  }

  void judge_field_count() {
    const std::size_t fields = epd_.fen.fields;
    const std::string_view end = line_.fen().substr(line_.fen().size());
    if (rules_.strict && fields < (epd_.operations.empty() ? 6 : 4)) {
      add(codes::strict_fen, "missing-fields", end, fmt::format("a FEN has six fields, not {}", fields));
    } else if (fields < 4) {
      add(codes::missing_fields, {}, end,
          fmt::format("the FEN stops early, and is read as if '{}' followed",
                      std::string_view{"w - -"}.substr(2 * fields - 2)));
    }
  }

  void judge_moves(const chess::Operation& operation) {
    const std::optional<Series> series = series_of(operation.opcode);
    if (!series) return;
    MovesReading reading = read_moves(*line_.position(), operation.operands, *series);
    for (replay::Finding& finding : reading.findings) {
      finding.span.offset += offset_of(operation.operands);
      log_.add(std::move(finding));
    }
    if (!reading.findings.empty()) return;
    const chess::Operands kind = chess::operands_of(operation.opcode);
    if (kind == chess::Operands::alternative_moves && reading.moves.empty()) {
      // The standard allows an empty set (16.2.5), but it leaves a test position without an answer.
      add(codes::no_move, {}, operation.opcode, fmt::format("{} names no move", operation.opcode));
    } else if (kind == chess::Operands::one_move && reading.moves.size() != 1) {
      add(codes::bad_operation, "operand", operation.opcode,
          fmt::format("{} takes one move", operation.opcode));
    } else if (rules_.strict) {
      const std::string due =
          fmt::format("{}", fmt::join(to_sans(*line_.position(), reading.moves, *series), " "));
      if (due != operation.operands)
        add(codes::strict_epd, "san", operation.operands, "moves are written in plain SAN", "write " + due);
    }
  }

  void judge_repeats() {
    std::vector<chess::Operation> sorted = epd_.operations;
    std::ranges::sort(sorted, {},
                      [](const chess::Operation& of) { return std::pair{of.opcode, of.opcode.data()}; });
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i].opcode != sorted[i - 1].opcode) continue;
      add(rules_.strict ? codes::strict_epd : codes::repeated_opcode, rules_.strict ? "repeated-opcode" : "",
          sorted[i].opcode, replay::quoted(sorted[i].opcode) + " is in this line already");
    }
  }

  const Line& line_;
  const chess::EpdReading& epd_;
  std::string_view content_;
  const Rules& rules_;
  replay::FindingsLog log_;
};

}  // namespace

bool holds_position(std::string_view line) {
  if (line.size() > longest_line || (!line.empty() && text::is_alphanumeric(line.front()))) return true;
  const std::size_t first = pgn::skip_blanks(line, 0);
  return first < line.size() && line[first] != '#';
}

std::optional<Series> series_of(std::string_view opcode) {
  const chess::Operands operands = chess::operands_of(opcode);
  if (operands == chess::Operands::other) return std::nullopt;
  return operands == chess::Operands::line_of_moves ? Series::line : Series::alternatives;
}

Line::Line(std::string_view text, const Rules& rules)
    : text_(text), content_(content_of(text)), epd_(content_, rules.variant) {
  const bool plain_fen = epd_.fen.fields == 6 && epd_.fen.length == text.size();
  if (plain_fen && epd_.fen.reading.flaws.empty()) return;
  Judge(*this, content_, rules, findings_).judge();
  std::ranges::stable_sort(findings_, {}, [](const replay::Finding& finding) { return finding.span.offset; });
}

}  // namespace pgnkit::positions
