// For tools with more outputs than -o: logs, reports and rejected games.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/command_line.h"
#include "common/session.h"
#include "io/output.h"

namespace pgnkit::tools {

/// Whether a report of that name should be NDJSON.
bool names_json(std::string_view path);

/// An empty path and "-" are stdout. Any number of outputs may go to /dev/null.
bool is_same_output(const std::string& a, const std::string& b);

void add_path_option(CommandLine& command, std::string_view name, std::string help,
                     std::optional<std::string>& path);

/// --rejects.
class Rejects {
 public:
  void declare(CommandLine& command) {
    add_path_option(command, "rejects", "write all that is not kept to FILE", path_);
  }

  const std::optional<std::string>& path() const { return path_; }
  /// After `Session::start`.
  void open(const Session& session);
  void write(std::string_view text) { file_->write(text); }
  /// Before `Session::finish`, so that the kept games are not put in place unless these are safe.
  void commit(Session& session);

 private:
  std::optional<std::string> path_;
  std::optional<io::Output> file_;
};

}  // namespace pgnkit::tools
