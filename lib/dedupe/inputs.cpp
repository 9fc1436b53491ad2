#include "dedupe/inputs.h"

#include <memory>
#include <utility>

#include "io/input_file.h"
#include "io/listing.h"
#include "io/names.h"

namespace pgnkit::dedupe {

Inputs::Inputs(batch::Settings settings) : settings_(std::move(settings)) {
  const std::vector<std::string> paths = std::exchange(settings_.inputs, {});
  for (io::Input& input : io::list_inputs(paths, io::pgn_extensions())) {
    if (!input.failure.empty()) {
      fail(input.path, input.failure);
    } else if (input.regular_file && input.path != "-") {
      settings_.inputs.push_back(std::move(input.path));
    } else {
      spool(input.path);
    }
  }
}

void Inputs::spool(const std::string& path) {
  const auto file = std::make_shared<const io::InputFile>(path);
  if (!file->failure().empty()) return fail(path, file->failure());

  io::ScratchFile& copy = spools_.emplace_back(Spool{path, io::ScratchFile()}).file;
  io::FileStream stream(file);
  for (std::string_view piece; !(piece = stream.peek()).empty(); stream.skip(piece.size()))
    copy.append(piece);
  if (!stream.failure().empty()) fail(path, stream.failure());
  settings_.inputs.push_back(copy.path());
}

void Inputs::fail(std::string_view source, std::string_view cause) {
  ++failures_;
  if (settings_.on_failure) settings_.on_failure(source, cause);
}

batch::Settings Inputs::first_pass() {
  batch::Settings settings = settings_;
  settings.on_failure = [this](std::string_view source, std::string_view cause) {
    fail(name_of(source), cause);
  };
  return settings;
}

batch::Settings Inputs::later_pass() const {
  batch::Settings settings = settings_;
  settings.on_failure = nullptr;
  return settings;
}

std::string Inputs::name_of(std::string_view source) const {
  for (const Spool& spool : spools_) {
    const std::string path = spool.file.path();
    if (source == path || source.starts_with(path + '/'))
      return std::string(spool.name).append(source.substr(path.size()));
  }
  return std::string(source);
}

}  // namespace pgnkit::dedupe
