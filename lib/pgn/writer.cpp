#include "pgn/writer.h"

#include <algorithm>
#include <string>
#include <utility>

#include "pgn/comment.h"
#include "text/ascii.h"

namespace pgnkit::pgn {
namespace {

/// Where a comment's first word ends. A [%command] is one word, and no word is cut loose that would
/// look like an escape or a tag at the start of a line.
std::size_t word_end(std::string_view words) {
  const std::size_t close = words.starts_with("[%") ? words.substr(0, 40).find(']') : 0;
  std::size_t end = words.find(' ', close != std::string_view::npos ? close : 0);
  const auto misleads = [](std::string_view rest) {
    return rest.starts_with('%') || rest.starts_with("1.") ||
           (rest.starts_with('[') && !rest.starts_with("[%"));
  };
  while (end != std::string_view::npos && misleads(words.substr(end + 1))) end = words.find(' ', end + 1);
  return std::min(end, words.size());
}

}  // namespace

void write_tag(text::Buffer& out, std::string_view name, std::string_view value) {
  out << '[' << name << " \"";
  char* at = out.room(2 * value.size());
  for (const char character : value) {
    if (character == '"' || character == '\\') *at++ = '\\';
    *at++ = text::is_line_end(character) ? ' ' : character;
  }
  out.advance_to(at);
  out << "\"]\n";
}

void MovetextWriter::break_line_if_full() {
  if (out_.size() - line_start_ <= width_ || last_gap_ <= line_start_) return;
  out_.replace(last_gap_, '\n');
  line_start_ = last_gap_ + 1;
}

text::Buffer& MovetextWriter::word() {
  if (std::exchange(joins_next_, false)) return out_;
  break_line_if_full();
  last_gap_ = out_.size();
  return out_ << ' ';
}

void MovetextWriter::move(std::string_view san, std::uint32_t plies_since_move_one) {
  const bool by_white = plies_since_move_one % 2 == 0;
  if (std::exchange(numbers_next_, false) || by_white)
    word() << plies_since_move_one / 2 + 1 << (by_white ? "." : "...");
  word() << san;
}

void MovetextWriter::nag(unsigned number) { word() << '$' << number; }

void MovetextWriter::comment(std::string_view words) {
  if (words.empty()) return;
  numbers_next_ = true;
  std::string with_wide_braces;
  if (words.find('}') != std::string_view::npos) {
    for (const char& character : words) {
      with_wide_braces += character == '{'   ? wide_braces[0]
                          : character == '}' ? wide_braces[1]
                                             : std::string_view{&character, 1};
    }
    words = with_wide_braces;
  }
  for (std::string_view opening = "{"; !words.empty(); opening = {}) {
    const std::size_t end = word_end(words);
    word() << opening << words.substr(0, end);
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  out_ << '}';
}

void MovetextWriter::open_variation() {
  word() << '(';
  joins_next_ = numbers_next_ = true;
}

void MovetextWriter::close_variation() {
  out_ << ')';
  joins_next_ = false;
  numbers_next_ = true;
}

void MovetextWriter::finish(GameResult result) {
  word() << name(result);
  break_line_if_full();
  out_ << "\n\n";
}

}  // namespace pgnkit::pgn
