#include "io/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <new>
#include <utility>

namespace pgnkit::io {
namespace {

// libarchive converts names to the thread's locale, and drops those that do not fit it.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t{});
    previous_ = ::uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(previous_); }

 private:
  locale_t previous_;
};

std::string path_of(archive_entry* entry) {
  const char* stored = archive_entry_pathname(entry);
  std::string_view path = stored == nullptr ? "" : stored;
  while (path.starts_with("./") || path.starts_with('/')) path.remove_prefix(1);
  return std::string(path);
}

}  // namespace

class ArchiveReader::Member final : public Stream {
 public:
  explicit Member(ArchiveReader& reader) : reader_(reader) {}

 private:
  std::string_view produce() override {
    if (reader_.member_encrypted_) return fail("it is encrypted");
    while (true) {
      const void* data = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      const int code = archive_read_data_block(reader_.archive_, &data, &size, &offset);
      if (code == ARCHIVE_EOF) return {};
      if (code < ARCHIVE_WARN) {
        // With its directory, a zip's other members can be found whatever this one holds.
        if (code == ARCHIVE_FATAL && !reader_.zip_directory_found_) reader_.ended_ = true;
        return fail(reader_.explain());
      }
      if (size != 0 && offset > produced_) return fail("it is a sparse file, which is not text");
      // A wrong checksum comes as a warning, with the last block.
      if (code == ARCHIVE_WARN) end(reader_.explain());
      produced_ += static_cast<la_int64_t>(size);
      if (size != 0 || code == ARCHIVE_WARN) return {static_cast<const char*>(data), size};
    }
  }

  std::string_view fail(std::string cause) {
    end(std::move(cause));
    return {};
  }

  ArchiveReader& reader_;
  la_int64_t produced_ = 0;
};

ArchiveReader::ArchiveReader(Container format, std::unique_ptr<Stream> stored)
    : format_(format), stored_(std::move(stored)) {
  if (auto* file = dynamic_cast<FileStream*>(stored_.get()); file != nullptr && file->file().size()) {
    seekable_ = file;
  }
  if (format == Container::tar) {
    if (!open(archive_read_support_format_tar)) give_up(explain());
  } else if (format == Container::zip) {
    // A zip's directory is at its end. Without it the members can still be read from the front.
    zip_directory_found_ = seekable_ != nullptr && open(archive_read_support_format_zip_seekable);
    if (!zip_directory_found_ && !open(archive_read_support_format_zip_streamable)) give_up(explain());
  } else if (seekable_ == nullptr) {
    give_up("a 7z archive can be read only from a file of its own, not from a pipe or another container");
  } else if (!open(archive_read_support_format_7zip)) {
    give_up(explain());
  }
}

ArchiveReader::~ArchiveReader() { archive_read_free(archive_); }

bool ArchiveReader::open(int (*support_format)(archive*)) {
  archive_read_free(archive_);
  archive_ = archive_read_new();
  if (archive_ == nullptr) throw std::bad_alloc();
  support_format(archive_);
  archive_read_set_callback_data(archive_, this);
  archive_read_set_read_callback(archive_, [](archive*, void* self, const void** data) {
    auto& reader = *static_cast<ArchiveReader*>(self);
    const std::string_view piece = reader.stored_->peek();
    reader.stored_->skip(piece.size());
    reader.ran_dry_ = piece.empty();
    *data = piece.data();
    return static_cast<la_ssize_t>(piece.size());
  });
  if (seekable_ != nullptr) {
    seek(0, SEEK_SET);
    archive_read_set_seek_callback(archive_, [](archive*, void* self, la_int64_t offset, int whence) {
      return la_int64_t{static_cast<ArchiveReader*>(self)->seek(offset, whence)};
    });
  }
  opened_ = archive_read_open1(archive_) == ARCHIVE_OK;
  return opened_;
}

std::int64_t ArchiveReader::seek(std::int64_t offset, int whence) {
  if (whence == SEEK_CUR) offset += static_cast<std::int64_t>(seekable_->position());
  if (whence == SEEK_END) offset += static_cast<std::int64_t>(*seekable_->file().size());
  if (offset < 0) return ARCHIVE_FATAL;
  seekable_->seek(static_cast<std::uint64_t>(offset));
  ran_dry_ = false;
  return offset;
}

std::optional<std::string> ArchiveReader::next() {
  const Utf8Locale locale;
  while (!ended_) {
    archive_entry* entry = nullptr;
    const int code = archive_read_next_header(archive_, &entry);
    if (code == ARCHIVE_EOF) {
      finish();
    } else if (code != ARCHIVE_OK && code != ARCHIVE_WARN) {
      give_up(explain());
    } else if (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr) {
      member_encrypted_ = archive_entry_is_encrypted(entry) != 0;
      return path_of(entry);
    }
  }
  return std::nullopt;
}

std::unique_ptr<Stream> ArchiveReader::open_member() { return std::make_unique<Member>(*this); }

// libarchive takes an archive that stops between two members for a whole one.
void ArchiveReader::finish() {
  const bool no_end_marker = format_ == Container::tar &&
                             archive_filter_bytes(archive_, 0) == archive_read_header_position(archive_);
  const bool no_directory = format_ == Container::zip && seekable_ != nullptr && !zip_directory_found_ &&
                            archive_file_count(archive_) != 0;
  // The checksum of a compressed tar comes after its end marker.
  if (seekable_ == nullptr) stored_->drain();
  give_up(no_end_marker || no_directory ? truncation() : stored_->failure());
}

void ArchiveReader::give_up(std::string cause) {
  failure_ = std::move(cause);
  ended_ = true;
}

std::string ArchiveReader::explain() const {
  // No peeking here: libarchive may still be reading the last piece.
  if (ran_dry_ || !stored_->failure().empty()) return truncation();
  if (opened_ && archive_read_has_encrypted_entries(archive_) > 0 && format_ == Container::seven_zip) {
    return "it is encrypted";
  }
  const char* detail = archive_error_string(archive_);
  std::string_view words = detail == nullptr ? "truncated or corrupt" : detail;
  if (words.ends_with('\n')) words.remove_suffix(1);
  return fmt::format("{} archive is unreadable near byte {}: {}", name_of(format_),
                     std::max<la_int64_t>(archive_filter_bytes(archive_, 0), 0), words);
}

std::string ArchiveReader::truncation() const {
  if (!stored_->failure().empty()) return stored_->failure();
  return fmt::format("{} archive is truncated at byte {}", name_of(format_),
                     seekable_ != nullptr ? *seekable_->file().size() : stored_->position());
}

}  // namespace pgnkit::io
