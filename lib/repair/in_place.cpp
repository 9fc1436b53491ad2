#include "repair/in_place.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "io/decompress.h"
#include "io/descriptor.h"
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
  if (path_ != "-" && ::stat(path_.c_str(), &original_) != 0) fail("read");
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

InPlace::~InPlace() {
  if (!staging_path_.empty()) ::unlink(staging_path_.c_str());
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
    open_output();
    copy_unchanged_start();
  }
  output_->write(new_text);
  bytes_seen_ += old_text.size();
}

// The new text gets a name of its own first, so that it can be on the disk before it takes the file's.
void InPlace::open_output() {
  std::error_code error;
  target_ = std::filesystem::canonical(path_, error);
  // Renaming needs no right to the old file, but whoever made it read-only wants it kept.
  if (error || ::access(target_.c_str(), W_OK) != 0) fail("write");
  const std::string suffix = compression_ != io::Container::none ? path_.substr(path_.rfind('.')) : "";
  std::string staging = target_.parent_path() / (".pgn-fix-XXXXXX" + suffix);
  if (!io::Descriptor(::mkstemps(staging.data(), static_cast<int>(suffix.size())))) fail("write beside it");
  staging_path_ = std::move(staging);
  // The output takes over the private mode, and has no name until it is whole: a killed run leaves nothing.
  output_.emplace(staging_path_, std::span<const std::string>{});
  ::unlink(staging_path_.c_str());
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

bool InPlace::commit() {
  if (!output_) return false;
  if (compression_ == io::Container::none && std::cmp_not_equal(bytes_seen_, original_.st_size))
    refuse("only a part of it was read");
  output_->commit();
  const io::Descriptor staged(::open(staging_path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
  if (!staged) fail("write");
  // Only root may give a file away, and some file systems have no modes: neither is worth a failure.
  if (::fchown(staged.get(), original_.st_uid, original_.st_gid) != 0)
    std::ignore = ::fchown(staged.get(), static_cast<uid_t>(-1), original_.st_gid);
  std::ignore = ::fchmod(staged.get(), original_.st_mode & 07777U);
  if (::fsync(staged.get()) != 0) fail("write");

  struct stat now{};
  if (::stat(target_.c_str(), &now) != 0 || version_of(now) != version_of(original_))
    refuse("another program changed it meanwhile");
  if (std::rename(staging_path_.c_str(), target_.c_str()) != 0) fail("replace");
  staging_path_.clear();
  return true;
}

void InPlace::refuse(std::string_view cause) const { throw io::Error(path_, cause); }

void InPlace::fail(std::string_view action) const {
  const int code = errno;
  refuse(fmt::format("cannot {}: {}", action, io::describe_errno(code)));
}

}  // namespace pgnkit::repair
