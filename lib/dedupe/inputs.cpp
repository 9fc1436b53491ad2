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
      copy_pipe(input.path);
    }
  }
}

void Inputs::copy_pipe(const std::string& path) {
  const auto file = std::make_shared<const io::InputFile>(path);
  if (!file->failure().empty()) return fail(path, file->failure());

  io::ScratchFile& copy = copies_.emplace_back(Copy{path, io::ScratchFile()}).file;
  io::FileStream stream(file);
  for (std::string_view piece; !(piece = stream.peek()).empty(); stream.skip(piece.size()))
    copy.append(piece);
  if (!stream.failure().empty()) fail(path, stream.failure());
  settings_.inputs.push_back(copy.path());
}

void Inputs::fail(std::string_view source, std::string_view cause) const {
  if (settings_.on_failure) settings_.on_failure(source, cause);
}

batch::Settings Inputs::first_pass() const {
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
  for (const Copy& copy : copies_) {
    const std::string path = copy.file.path();
    if (source == path || source.starts_with(path + '/'))
      return std::string(copy.name).append(source.substr(path.size()));
  }
  return std::string(source);
}

}  // namespace pgnkit::dedupe
