// Where a tool's results go: stdout or a file, compressed as its name says, and never over an input.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/codec.h"
#include "io/error.h"
#include "io/names.h"
#include "io/output_file.h"

namespace pgnkit::io {

/// Every failure is an io::Error that names the file and the cause.
class Output {
 public:
  /// An empty `path` or "-" is stdout. `extensions` are those that the input directories are searched for.
  Output(std::string path, std::span<const std::string> inputs,
         std::vector<std::string> extensions = pgn_extensions());
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  /// Without a commit, a file stays as it was, while stdout or a FIFO still gets what was buffered.
  ~Output();

  void write(std::string_view text);
  /// Passes on what is buffered. A compressor may still hold some back.
  void flush();
  /// Ends the output and does the slow part of a commit, for a last look at the old file before the rest.
  void prepare();
  /// Ends the output and puts the file in place.
  void commit();
  /// Ends the output and keeps it as FILE.partial, leaving FILE alone. Returns that path, or an empty one
  /// for an output that is written directly.
  std::string commit_partial();

  /// Whether the bytes leave at once, as to stdout or a FIFO, and not with the commit.
  [[nodiscard]] bool is_direct() const { return file_.target().empty(); }
  [[nodiscard]] bool is_terminal() const { return file_.is_terminal(); }

 private:
  /// Returns `path`.
  std::string refuse_input(const std::string& path) const;
  void pass_on(std::string_view text);
  Codec::Step compress(std::string_view text);
  void finish();

  std::string path_;
  std::vector<std::string> inputs_;
  std::vector<std::string> extensions_;
  OutputFile file_;
  std::unique_ptr<Codec> encoder_;
  std::string buffer_;
  std::vector<char> compressed_;
};

}  // namespace pgnkit::io
