#include "common/outputs.h"

#include "io/names.h"
#include "io/same_file.h"

namespace pgnkit::tools {

bool names_json(std::string_view path) {
  const std::string extension = io::format_extension(path);
  return extension == ".ndjson" || extension == ".jsonl" || extension == ".json";
}

bool is_same_output(const std::string& a, const std::string& b) {
  const auto as_file = [](const std::string& path) {
    return path.empty() || path == "-" ? "/dev/stdout" : path;
  };
  return (as_file(a) == "/dev/stdout" && as_file(b) == "/dev/stdout") ||
         io::is_same_file(as_file(a), as_file(b));
}

void add_path_option(CommandLine& command, std::string_view name, std::string help,
                     std::optional<std::string>& path) {
  command.option(name, "FILE", std::move(help), [&path](const std::string& given) {
    if (given.empty()) throw std::invalid_argument("the path is empty");
    path = given;
  });
}

void Rejects::open(const Session& session) {
  if (path_ && file_.emplace(*path_, session.inputs()).is_terminal()) {
    throw UsageError("--rejects takes a file or a pipe, not a terminal");
  }
}

void Rejects::commit(Session& session) {
  if (file_) session.commit(*file_);
}

}  // namespace pgnkit::tools
