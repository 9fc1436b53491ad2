#include "filter/split.h"

#include <sys/stat.h>

#include <deque>
#include <optional>
#include <ranges>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "filter/groups.h"
#include "io/listing.h"
#include "io/output.h"
#include "io/same_file.h"
#include "io/spool.h"

namespace pgnkit::filter {
namespace {

using splice::Piece;
namespace fs = std::filesystem;

void make_directories(const fs::path& directory) {
  std::error_code error;
  if (!directory.empty()) fs::create_directories(directory, error);
  if (error) throw io::Error(directory.native(), "cannot create the directory: " + error.message());
}

/// Checks paths as io::Output does, but lists the inputs once and not for every file.
class Folder {
 public:
  explicit Folder(const SplitPlace& place) : pattern_(place.pattern), other_output_(place.other_output) {
    for (const io::Input& input : io::list_inputs(place.inputs, io::pgn_extensions())) {
      if (input.regular_file) inputs_.insert(*input.regular_file);
    }
    make_directories(pattern_.directory());
  }

  void check(std::string_view name, std::string_view suffix = "") const {
    const std::string path = pattern_.with(name).native() + std::string(suffix);
    struct stat status{};
    const bool is_input = ::stat(path.c_str(), &status) == 0 && inputs_.contains(io::FileId::of(status));
    if (is_input) throw io::Error(path, "the output is also an input; write to another directory");
    if (!other_output_.empty() && io::is_same_file(path, other_output_))
      throw io::Error(path, "two outputs would go to this file");
  }

  std::unique_ptr<io::Output> open(std::string_view name) const {
    const fs::path path = pattern_.with(name);
    make_directories(path.parent_path());
    return std::make_unique<io::Output>(path, std::span<const std::string>{});
  }

  void close(io::Output& output, std::string_view name, bool complete) const {
    if (complete) return output.commit();
    check(name, ".partial");
    output.commit_partial();
  }

 private:
  PathPattern pattern_;
  std::string other_output_;
  std::set<io::FileId> inputs_;
};

class CountSplit final : public Split {
 public:
  CountSplit(const SplitPlace& place, std::uint64_t games_in_each)
      : folder_(place), games_in_each_(games_in_each) {}

  void put(const Piece& piece) override {
    if (piece.kind == Piece::Kind::game && games_++ % games_in_each_ == 0) {
      finish(true);
      name_ = fmt::format("{:06}", ++files_);
      folder_.check(name_);
      output_ = folder_.open(name_);
      stream_.emplace([this](std::string_view text) { output_->write(text); });
    }
    if (stream_) stream_->put(piece);
  }

  void flush() override {
    if (stream_) stream_->flush();
  }

  std::uint64_t finish(bool complete) override {
    flush();
    if (output_) folder_.close(*std::exchange(output_, nullptr), name_, complete);
    return files_;
  }

 private:
  Folder folder_;
  std::uint64_t games_in_each_;
  std::uint64_t games_ = 0;
  std::uint64_t files_ = 0;
  std::string name_;
  std::unique_ptr<io::Output> output_;
  std::optional<splice::Stream> stream_;
};

class GroupSplit final : public Split {
 public:
  explicit GroupSplit(const SplitPlace& place) : folder_(place), spool_(place.pattern.directory()) {}

  void put(const Piece& piece) override {
    if (piece.kind == Piece::Kind::game) choose_files(piece.groups);
    for (File* const file : chosen_) {
      const std::size_t before = file->latest.size();
      if (before == 0) holding_.push_back(file);
      file->latest.append(file->joiner.before(piece)).append(piece.text);
      held_bytes_ += file->latest.size() - before;
    }
    if (held_bytes_ > most_held_bytes) put_aside();
  }

  void flush() override {}

  std::uint64_t finish(bool complete) override {
    for (const File& file : files_) {
      std::vector<Stretch> stretches;
      for (Stretch at = file.last; at.length != 0; at = spool_.read_object<Stretch>(at.offset + at.length))
        stretches.push_back(at);
      const std::unique_ptr<io::Output> output = folder_.open(file.name);
      for (const Stretch stretch : stretches | std::views::reverse)
        output->write(spool_.read(stretch.offset, stretch.length));
      output->write(file.latest);
      folder_.close(*output, file.name, complete);
    }
    return files_.size();
  }

 private:
  static constexpr std::size_t most_held_bytes = std::size_t{16} << 20;

  /// In the spool, each is followed by the place of the one before it, so that memory holds only the last.
  struct Stretch {
    std::uint64_t offset = 0;
    std::size_t length = 0;
  };

  struct File {
    std::string name;
    splice::Joiner joiner;
    Stretch last;
    std::string latest;
  };

  void choose_files(std::string_view groups) {
    chosen_.clear();
    while (!groups.empty()) {
      const std::string_view group = groups.substr(0, groups.find(group_end));
      groups.remove_prefix(group.size() + 1);
      File*& file = by_group_[std::string(group)];
      if (file == nullptr) {
        file = &files_.emplace_back();
        file->name = namer_.name(group);
        folder_.check(file->name);
      }
      if (chosen_.empty() || chosen_.back() != file) chosen_.push_back(file);
    }
  }

  void put_aside() {
    for (File* const file : holding_) {
      const Stretch stretch{spool_.size(), file->latest.size()};
      spool_.append(file->latest);
      spool_.append_object(std::exchange(file->last, stretch));
      std::string().swap(file->latest);
    }
    holding_.clear();
    held_bytes_ = 0;
  }

  Folder folder_;
  io::Spool spool_;
  FileNamer namer_;
  std::deque<File> files_;
  std::unordered_map<std::string, File*> by_group_;
  std::vector<File*> chosen_;  // for the last game
  std::vector<File*> holding_;
  std::size_t held_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Split> split_by_count(const SplitPlace& place, std::uint64_t games_in_each) {
  return std::make_unique<CountSplit>(place, games_in_each);
}

std::unique_ptr<Split> split_by_group(const SplitPlace& place) { return std::make_unique<GroupSplit>(place); }

}  // namespace pgnkit::filter
