#include "io/unpacker.h"

#include <fmt/format.h>

#include <utility>

#include "io/decompress.h"
#include "io/names.h"
#include "io/transcode.h"

namespace pgnkit::io {

Unpacker::Unpacker(std::string name, std::unique_ptr<Stream> stored, std::span<const std::string> extensions,
                   std::string encoding)
    : name_(std::move(name)),
      stored_(std::move(stored)),
      extensions_(extensions),
      encoding_(std::move(encoding)) {}

std::optional<Unpacker::Item> Unpacker::next() {
  std::optional<Item> item;
  if (stored_) item = unwrap(name_, std::move(stored_), 0);
  while (!item && !archives_.empty()) item = advance_in_archive();
  return item;
}

std::optional<Unpacker::Item> Unpacker::unwrap(std::string name, std::unique_ptr<Stream> stream,
                                               std::size_t depth) {
  // A download that never began has no signature to show what it should have been.
  const bool promises_container = compression_of(name) != Container::none || names_archive(name);
  if (promises_container && stream->peek().empty() && stream->failure().empty()) {
    return Item{std::move(name), nullptr, "it is empty: truncated at byte 0"};
  }
  while (true) {
    const Container container = sniff(stream->peek(sniff_bytes));
    if (container == Container::none) break;
    if (++depth > max_depth) {
      return Item{std::move(name), nullptr,
                  fmt::format("containers are nested more than {} deep", max_depth)};
    }
    if (is_archive(container)) {
      archives_.push_back(
          {std::move(name), depth, std::make_unique<ArchiveReader>(container, std::move(stream))});
      return std::nullopt;
    }
    stream = decompress(container, std::move(stream));
  }
  if (!encoding_.empty()) stream = transcode(encoding_, std::move(stream));
  return Item{std::move(name), std::move(stream), {}, !archives_.empty()};
}

std::optional<Unpacker::Item> Unpacker::advance_in_archive() {
  OpenArchive& archive = archives_.back();
  while (const std::optional<std::string> path = archive.reader->next()) {
    if (!is_wanted(*path, extensions_)) continue;
    archive.held_wanted = true;
    return unwrap(archive.name + '/' + *path, archive.reader->open_member(), archive.depth);
  }
  Item item{std::move(archive.name), nullptr, archive.reader->failure()};
  if (item.failure.empty() && !archive.held_wanted) item.failure = nothing_wanted("archive", extensions_);
  archives_.pop_back();
  if (item.failure.empty()) return std::nullopt;
  return item;
}

}  // namespace pgnkit::io
