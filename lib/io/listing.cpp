#include "io/listing.h"

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <set>
#include <utility>

#include "io/error.h"
#include "io/names.h"

namespace pgnkit::io {
namespace {

Input failed(std::string path, std::string cause) { return {std::move(path), {}, 0, std::move(cause)}; }

Input found(std::string path, const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return {std::move(path), {}, 0, {}};
  return {std::move(path), FileId::of(status), static_cast<std::uint64_t>(status.st_size), {}};
}

Input found(const std::string& name, const std::shared_ptr<const RemoteFile>& file) {
  try {
    return {name, {}, file->size(), {}, file};
  } catch (const std::exception& error) {
    return failed(name, std::string("cannot learn its size: ") + error.what());
  }
}

class Search {
 public:
  Search(std::span<const std::string> extensions, std::vector<Input>& inputs)
      : extensions_(extensions), inputs_(inputs) {}

  void enter(const std::string& directory, const struct stat& status) {
    if (!entered_.insert(FileId::of(status)).second) return;
    const std::string prefix = directory.ends_with('/') ? directory : directory + '/';
    for (const std::string& name : candidates_in(directory)) visit(prefix + name, name);
  }

 private:
  std::vector<std::string> candidates_in(const std::string& directory) {
    std::vector<std::string> names;
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(directory.c_str()), ::closedir);
    while (entries) {
      errno = 0;
      const dirent* entry = ::readdir(entries.get());
      if (entry == nullptr) break;
      const std::string_view name = entry->d_name;
      if (name == "." || name == ".." || name == "__MACOSX") continue;
      if (entry->d_type != DT_REG || is_wanted(name, extensions_)) names.emplace_back(name);
    }
    if (errno != 0) inputs_.push_back(failed(directory, describe_errno(errno)));
    std::ranges::sort(names);
    return names;
  }

  // Pipes and devices are passed over, as a search could wait on them for ever.
  void visit(const std::string& path, std::string_view name) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) {
      const int code = errno;
      const bool may_hide_files = code != ENOENT && code != ELOOP;
      if (may_hide_files || is_wanted(name, extensions_))
        inputs_.push_back(failed(path, describe_errno(code)));
    } else if (S_ISDIR(status.st_mode)) {
      enter(path, status);
    } else if (S_ISREG(status.st_mode) && is_wanted(name, extensions_)) {
      inputs_.push_back(found(path, status));
    }
  }

  std::span<const std::string> extensions_;
  std::vector<Input>& inputs_;
  std::set<FileId> entered_;
};

}  // namespace

std::vector<Input> list_inputs(std::span<const std::string> paths, std::span<const std::string> extensions,
                               const RemoteFiles& remote) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    struct stat status{};
    if (const auto named = remote.find(path); named != remote.end()) {
      inputs.push_back(found(path, named->second));
    } else if ((path == "-" ? ::fstat(STDIN_FILENO, &status) : ::stat(path.c_str(), &status)) != 0) {
      inputs.push_back(failed(path, describe_errno(errno)));
    } else if (S_ISDIR(status.st_mode) && path != "-") {
      const std::size_t before = inputs.size();
      Search(extensions, inputs).enter(path, status);
      if (inputs.size() == before) inputs.push_back(failed(path, nothing_wanted("directory", extensions)));
    } else {
      inputs.push_back(found(path, status));
    }
  }
  return inputs;
}

}  // namespace pgnkit::io
