// The manners that the tools share: inputs, output, threads, progress, colour and the exit code.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "batch/pipeline.h"
#include "batch/progress.h"
#include "common/command_line.h"
#include "io/output.h"
#include "report/diagnostic.h"

namespace pgnkit::tools {

class Session {
 public:
  /// Declares -o, -j, -q, --encoding, --color and, for PGN, --shard. `extensions` are what directories are
  /// searched for.
  explicit Session(CommandLine& command, std::vector<std::string> extensions = io::pgn_extensions());
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Reads the command line. With no input, a pipe is read, and a terminal gets the help.
  void parse();

  /// For work that needs the whole input: a usage error if --shard leaves some of it out.
  void refuse_shard(std::string_view reason) const;

  /// Opens the output. The settings report progress and failures to this session.
  batch::Settings start();
  /// For a tool whose options decide what it reads. Before `start`.
  void search_for(std::vector<std::string> extensions) { extensions_ = std::move(extensions); }

  const std::vector<std::string>& inputs() const { return inputs_; }
  const std::string& output_path() const { return output_path_; }
  bool quiet() const { return quiet_; }
  /// For the output, once started.
  report::Palette palette() const;
  report::Palette stderr_palette() const;

  /// For a report, whose text from the input is printable already.
  void write(std::string_view text);
  /// For games and tables, which must stay as they are. Only a terminal gets their control characters
  /// defused.
  void write_data(std::string_view text);
  /// Whole lines for stderr, which must be printable already. -q silences them.
  void remark(std::string_view text);
  /// The same, whatever -q says.
  void to_stderr(std::string_view text);
  /// A line for stderr with the tool's name, whatever -q says.
  void complain(std::string_view message);
  /// Says that an input could not be read, which makes the exit code 2.
  void fail(std::string_view source, std::string_view cause);

  /// Puts the output in place or, if an input failed, keeps it as FILE.partial.
  ExitCode finish(ExitCode outcome);
  /// The same for a further output of the tool's own.
  void commit(io::Output& output);

 private:
  enum class Color : std::uint8_t { automatic, always, never };

  report::Palette palette_for(bool is_terminal) const;

  CommandLine& command_;
  std::vector<std::string> extensions_;
  std::vector<std::string> inputs_;
  std::string output_path_;
  std::string encoding_;
  batch::Shard shard_;
  unsigned threads_ = 0;
  bool quiet_ = false;
  Color color_ = Color::automatic;

  std::optional<io::Output> output_;
  bool to_terminal_ = false;
  batch::ProgressBar progress_;
  bool failed_ = false;
};

}  // namespace pgnkit::tools
