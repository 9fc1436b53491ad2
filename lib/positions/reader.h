// Runs a job over the lines of files of positions, on all cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "batch/pipeline.h"

namespace pgnkit::positions {

/// What directories and archives are searched for.
inline std::vector<std::string> extensions() { return {".fen", ".epd"}; }

/// Walks over a text whose lines end in LF, CRLF or CR.
class Lines {
 public:
  Lines(std::string_view text, std::uint64_t first_number)
      : text_(text), feed_(find('\n')), return_(find('\r')), number_(first_number - 1) {}

  /// Steps to the next line, if there is one.
  bool next();
  /// Without its line end.
  std::string_view line() const { return line_; }
  std::uint64_t number() const { return number_; }

 private:
  std::size_t find(char character) const;

  std::string_view text_;
  std::size_t at_ = 0;
  // Each is sought again only once it is passed, so a text that lacks one is not searched for every line.
  std::size_t feed_;
  std::size_t return_;
  std::uint64_t number_;
  std::string_view line_;
};

/// Several sinks work at once, each on one chunk at a time.
class LineSink {
 public:
  virtual ~LineSink() = default;

  /// One chunk's lines, which last until `merge` returns. One past `longest_line` may be cut short,
  /// though never to within the limit.
  virtual void add(std::string_view source, Lines lines) = 0;
  /// Writes or adds up the partial result, and clears it. Runs alone, in input order.
  virtual batch::Flow merge() = 0;
};

/// Returns the number of sources that could not be read to their end.
std::size_t read_lines(const batch::Settings& settings,
                       const std::function<std::unique_ptr<LineSink>()>& make_sink);

}  // namespace pgnkit::positions
