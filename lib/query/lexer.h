// The words of an expression.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pgnkit::query {

/// Bytes of the expression.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  Span through(Span last) const { return {begin, last.end}; }
};

struct Mistake : std::runtime_error {
  Mistake(Span place, const std::string& message) : std::runtime_error(message), span(place) {}
  Span span;
};

struct Word {
  enum class Kind : std::uint8_t { name, sign, number, date, text, end };

  Kind kind;
  Span span;
  /// A text has lost its quotes and escapes. A keyword is a sign, and each sign has one spelling:
  /// "AND" and "&&" are "and".
  std::string spelling;
};

/// The last word is of kind `end`.
std::vector<Word> split_into_words(std::string_view expression);

}  // namespace pgnkit::query
