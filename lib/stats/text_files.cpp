#include "stats/text_files.h"

#include <memory>
#include <stdexcept>

#include <fmt/core.h>

#include "io/error.h"
#include "io/input_file.h"
#include "io/listing.h"
#include "io/unpacker.h"
#include "text/ascii.h"
#include "text/encoding.h"
#include "text/lines.h"

namespace pgnkit::stats {
namespace {

/// The JSON parser takes no more.
constexpr std::size_t most_bytes = (std::size_t{4} << 30) - 1;

std::string read_whole(const io::Unpacker::Item& item) {
  if (!item.text) throw io::Error(item.name, item.failure);
  std::string whole;
  for (std::string_view piece; !(piece = item.text->peek()).empty(); item.text->skip(piece.size())) {
    if (whole.size() + piece.size() > most_bytes) throw io::Error(item.name, "it holds more than 4 GiB");
    whole += piece;
  }
  if (!item.text->failure().empty()) throw io::Error(item.name, item.text->failure());
  return whole;
}

}  // namespace

void for_each_text(std::span<const std::string> paths, const std::string& extension,
                   const TextVisitor& visit) {
  const std::span extensions{&extension, 1};
  for (const io::Input& input : io::list_inputs(paths, extensions)) {
    if (!input.failure.empty()) throw io::Error(input.path, input.failure);
    const auto file = std::make_shared<const io::InputFile>(input.path);
    if (!file->failure().empty()) throw io::Error(input.path, file->failure());
    io::Unpacker unpacker(input.path, std::make_unique<io::FileStream>(file), extensions, "");
    while (const auto item = unpacker.next()) {
      std::string whole = read_whole(*item);
      try {
        visit(whole);
      } catch (const std::invalid_argument& error) {
        throw io::Error(item->name, error.what());
      }
    }
  }
}

void for_each_line(std::string_view text, const std::function<void(std::string_view)>& visit) {
  if (text.starts_with(text::byte_order_mark)) text.remove_prefix(text::byte_order_mark.size());
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = text::line_end(text, begin);
    const std::string_view line = text.substr(begin, end - begin);
    if (text::trimmed(line).empty() || line.starts_with('#')) continue;
    try {
      visit(text::to_utf8(line));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(
          fmt::format("line {}: {}", text::count_line_ends(text.substr(0, begin)) + 1, error.what()));
    }
  }
}

std::vector<std::string_view> split_at(std::string_view line, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0, end = 0; begin <= line.size(); begin = end + 1) {
    end = std::min(line.find(separator, begin), line.size());
    parts.push_back(text::trimmed(line.substr(begin, end - begin)));
  }
  return parts;
}

}  // namespace pgnkit::stats
