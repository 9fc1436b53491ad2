#include "repair/in_place.h"

#include <cerrno>
#include <memory>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "io/decompress.h"
#include "io/input_file.h"
#include "io/names.h"

namespace pgnkit::repair {
namespace {

constexpr std::string_view is_archive = "--in-place cannot rewrite an archive; unpack it first";

auto version_of(const struct stat& status) {
  return std::tuple{status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                    status.st_mtim.tv_nsec};
}

}  // namespace

InPlace::InPlace(std::string path) : path_(std::move(path)) {
  if (path_ != "-" && ::stat(path_.c_str(), &original_) != 0)
    refuse("cannot read: " + io::describe_errno(errno));
  if (!S_ISREG(original_.st_mode)) refuse("--in-place needs a regular file, and not a pipe or a device");
  const io::InputFile file(path_);
  if (!file.failure().empty()) refuse(file.failure());
  compression_ = file.container();
  if (io::is_archive(compression_)) refuse(is_archive);
  if (compression_ != io::compression_of(path_) && original_.st_size != 0) {
    refuse(fmt::format("the file is {}, which its name does not say; rename it first",
                       compression_ == io::Container::none ? "not compressed" : name_of(compression_)));
  }
}

void InPlace::begin_source(std::string_view name) {
  // A compressed tar shows what it is only by the names of its members.
  if (name != path_) refuse(is_archive);
}

void InPlace::keep(std::string_view text) {
  if (output_) output_->write(text);
  bytes_seen_ += text.size();
}

void InPlace::replace(std::string_view old_text, std::string_view new_text) {
  if (!output_) {
    if (output_.emplace(path_, std::span<const std::string>{}).is_direct())
      refuse("--in-place needs the file's own name, and not a descriptor's");
    copy_unchanged_start();
  }
  output_->write(new_text);
  bytes_seen_ += old_text.size();
}

void InPlace::copy_unchanged_start() {
  if (bytes_seen_ == 0) return;
  const auto file = std::make_shared<io::InputFile>(path_);
  if (!file->failure().empty()) refuse(file->failure());
  std::unique_ptr<io::Stream> stream = std::make_unique<io::FileStream>(file);
  if (compression_ != io::Container::none) stream = io::decompress(compression_, std::move(stream));
  if (io::sniff(stream->peek(io::sniff_bytes)) != io::Container::none)
    refuse("it is compressed twice; unpack it first");
  while (stream->position() < bytes_seen_) {
    const std::string_view piece = stream->peek().substr(0, bytes_seen_ - stream->position());
    if (piece.empty()) refuse("it could not be read a second time");
    output_->write(piece);
    stream->skip(piece.size());
  }
}

void InPlace::commit() {
  if (!output_) return;
  if (compression_ == io::Container::none && std::cmp_not_equal(bytes_seen_, original_.st_size))
    refuse("only a part of it was read");
  output_->prepare();
  struct stat now{};
  if (::stat(path_.c_str(), &now) != 0 || version_of(now) != version_of(original_))
    refuse("another program changed it meanwhile");
  output_->commit();
}

void InPlace::refuse(std::string_view cause) const { throw io::Error(path_, cause); }

}  // namespace pgnkit::repair
