#include "pgn/comment.h"

#include <cstdlib>

#include "text/ascii.h"
#include "text/decimal.h"

namespace pgnkit::pgn {
namespace {

using text::is_digit;
using text::is_space;

/// Reads numbers from the front of a text.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }

  bool skip(std::string_view expected) { return text::skip(rest_, expected); }
  void skip_spaces() {
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  }
  int sign() {
    if (skip("-")) return -1;
    skip("+");
    return 1;
  }

  std::optional<std::int32_t> whole() {
    std::int32_t value = 0;
    std::size_t digits = 0;
    for (; digits < rest_.size() && digits < 9 && is_digit(rest_[digits]); ++digits)
      value = value * 10 + (rest_[digits] - '0');
    rest_.remove_prefix(digits);
    return digits != 0 ? std::optional{value} : std::nullopt;
  }

  /// Any digit past the third after the point is left unread.
  std::int64_t fraction() {
    std::int64_t value = 0;
    if (!skip(".")) return 0;
    for (int unit = 100; unit > 0 && !rest_.empty() && is_digit(rest_.front());
         unit /= 10, rest_.remove_prefix(1)) {
      value += std::int64_t{unit} * (rest_.front() - '0');
    }
    return value;
  }

  std::optional<std::int64_t> thousandths() {
    const int signum = sign();
    const auto units = whole();
    return units ? std::optional{signum * (std::int64_t{*units} * 1000 + fraction())} : std::nullopt;
  }

  /// h:mm:ss, m:ss or seconds, with any fraction.
  std::optional<std::int64_t> milliseconds() {
    std::int64_t seconds = 0;
    int parts = 0;
    do {
      const auto part = whole();
      if (!part) return std::nullopt;
      seconds = seconds * 60 + *part;
    } while (++parts < 3 && skip(":"));
    return seconds < 1'000'000'000 ? std::optional{seconds * 1000 + fraction()} : std::nullopt;
  }

  bool close_command() {
    skip_spaces();
    return skip("]");
  }

 private:
  std::string_view rest_;
};

bool take_clock(Cursor& cursor, Measures& measures) {
  cursor.skip_spaces();
  const auto clock = cursor.milliseconds();
  if (measures.clock_ms || !clock || !cursor.close_command()) return false;
  measures.clock_ms.emplace(*clock);
  return true;
}

bool take_eval(Cursor& cursor, Measures& measures) {
  cursor.skip_spaces();
  const bool is_mate = cursor.skip("#");
  const auto score = cursor.thousandths();
  const bool has_depth = cursor.skip(",");
  const auto depth = has_depth ? cursor.whole() : std::nullopt;
  const bool readable = score && (!is_mate || *score % 1000 == 0) && has_depth == depth.has_value();
  if (measures.has_score() || !readable || !cursor.close_command()) return false;
  if (is_mate) {
    measures.mate = static_cast<std::int32_t>(*score / 1000);
  } else {
    measures.eval_millipawns.emplace(*score);
  }
  if (depth) measures.depth = depth;
  return true;
}

/// `take` gets a cursor behind each "[%", and says whether it has read a command to leave out.
template <typename Take>
void copy_collapsed(std::string_view comment, text::Buffer& rest, Take take) {
  // Most comments hold nothing but commands.
  Cursor lead(comment);
  do {
    lead.skip_spaces();
    comment = lead.rest();
  } while (lead.skip("[%") && take(lead));
  if (comment.empty()) return;

  char* const begin = rest.room(comment.size());
  char* out = begin;
  bool after_gap = true;
  for (std::size_t at = 0; at < comment.size(); ++at) {
    char character = comment[at];
    if (character == '[') {
      if (Cursor cursor(comment.substr(at + 1)); cursor.skip("%") && take(cursor)) {
        at = comment.size() - cursor.rest().size() - 1;
        character = ' ';
      }
    } else if (character == wide_braces[0].front()) {
      const std::string_view wide = comment.substr(at, wide_braces[0].size());
      if (wide == wide_braces[0] || wide == wide_braces[1]) {
        character = wide == wide_braces[0] ? '{' : '}';
        at += wide.size() - 1;
      }
    }
    const bool gap = is_space(character);
    *out = gap ? ' ' : character;
    out += static_cast<int>(!(gap && after_gap));
    after_gap = gap;
  }
  rest.advance_to(out != begin && after_gap ? out - 1 : out);
}

/// "+0.35/18 1.2s" or "-M5/30 0.01s". The score is the mover's, and M counts plies.
void read_match_score(std::string_view comment, chess::Color mover, Measures& measures) {
  Cursor cursor(comment);
  Measures read = measures;
  const int signum = cursor.sign() * (mover == chess::white ? 1 : -1);
  if (cursor.skip("M")) {
    if (const auto plies = cursor.whole()) read.mate = signum * ((*plies + 1) / 2);
  } else if (const auto score = cursor.thousandths()) {
    read.eval_millipawns = signum * *score;
  }
  // Other programs write "0.35/18" from White's side, but without these seconds.
  const bool fits = read.has_score() && cursor.skip("/") && (read.depth = cursor.whole()) &&
                    cursor.skip(" ") && cursor.thousandths() && cursor.skip("s");
  if (fits) measures = read;
}

/// A cursor on the value of a key such as "tl=".
std::optional<Cursor> find_key(std::string_view comment, std::string_view key) {
  const std::size_t at = comment.find(key);
  if (at == std::string_view::npos || at < 2 || comment.substr(at - 2, 2) != ", ") return std::nullopt;
  return Cursor(comment.substr(at + key.size()));
}

}  // namespace

[[gnu::flatten]] void take_commands(std::string_view comment, Measures& measures, text::Buffer& rest) {
  copy_collapsed(comment, rest, [&](Cursor& cursor) {
    return cursor.skip("clk") ? take_clock(cursor, measures)
                              : cursor.skip("eval") && take_eval(cursor, measures);
  });
}

void write_commands(const Measures& measures, text::Buffer& out) {
  if (measures.has_score()) {
    out << "[%eval ";
    if (measures.mate) {
      out << '#' << *measures.mate;
    } else {
      // Some readers want a point in the number.
      out << text::Thousandths{*measures.eval_millipawns}
          << (*measures.eval_millipawns % 1000 == 0 ? ".0" : "");
    }
    if (measures.depth) out << ',' << *measures.depth;
    out << (measures.clock_ms ? "] " : "]");
  }
  if (const auto clock = measures.clock_ms) {
    const std::int64_t minutes = *clock / 60'000 % 60;
    out << "[%clk " << *clock / 3'600'000 << (minutes < 10 ? ":0" : ":") << minutes
        << (*clock % 60'000 < 10'000 ? ":0" : ":") << text::Thousandths{*clock % 60'000} << ']';
  }
}

void without_time_commands(std::string_view comment, text::Buffer& rest) {
  copy_collapsed(comment, rest, [](Cursor& cursor) {
    if (!cursor.skip("clk") && !cursor.skip("emt") && !cursor.skip("egt") && !cursor.skip("mct"))
      return false;
    const std::size_t close = cursor.rest().substr(0, 32).find(']');
    return close != std::string_view::npos && cursor.skip(cursor.rest().substr(0, close + 1));
  });
}

void collapse_white_space(std::string_view comment, text::Buffer& rest) {
  copy_collapsed(comment, rest, [](Cursor& /*cursor*/) { return false; });
}

void read_engine_note(std::string_view comment, chess::Color mover, Measures& measures) {
  if (!measures.has_score()) read_match_score(comment, mover, measures);
  if (comment.find('=') == std::string_view::npos) return;
  if (auto score = measures.has_score() ? std::nullopt : find_key(comment, "wv=")) {
    measures.eval_millipawns = score->thousandths();
  }
  if (auto time_left = measures.clock_ms ? std::nullopt : find_key(comment, "tl=")) {
    // A bare whole number is in milliseconds, and "2.5s" and "0:02:30" are what they seem.
    Cursor bare = *time_left;
    const auto whole = bare.whole();
    measures.clock_ms = whole && (bare.rest().empty() || bare.skip(",")) ? std::optional<std::int64_t>{*whole}
                                                                         : time_left->milliseconds();
  }
}

}  // namespace pgnkit::pgn
