#include "text/encoding.h"

#include <iconv.h>
#include <simdjson.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include <fmt/format.h>

#include "text/ascii.h"

namespace pgnkit::text {
namespace {

constexpr std::string_view replacement = "\uFFFD";

/// Each byte goes through iconv once, as a converter cannot be shared between threads.
const std::string& from_windows_1252(char byte) {
  static const std::array<std::string, 256> characters = [] {
    iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw std::system_error(errno, std::generic_category(), "iconv cannot read Windows-1252");
    }
    std::array<std::string, 256> converted;
    for (std::size_t code = 0; code < converted.size(); ++code) {
      auto input = static_cast<char>(code);
      std::array<char, 4> output{};
      char* in = &input;
      char* out = output.data();
      std::size_t in_left = 1;
      std::size_t out_left = output.size();
      iconv(converter, &in, &in_left, &out, &out_left);
      converted[code] = in_left == 0 ? std::string_view{output.data(), out} : replacement;
    }
    iconv_close(converter);
    return converted;
  }();
  return characters[static_cast<unsigned char>(byte)];
}

/// Characters that steer a terminal: the C1 controls, and those that reverse the direction of text.
bool is_wide_control(std::string_view utf8) {
  return (utf8 >= "\xC2\x80" && utf8 <= "\xC2\x9F") ||
         (utf8 >= "\xE2\x80\xA8" && utf8 <= "\xE2\x80\xAE") ||  // NOLINT
         (utf8 >= "\xE2\x81\xA6" && utf8 <= "\xE2\x81\xA9");    // NOLINT
}

}  // namespace

bool is_utf8(std::string_view bytes) { return bytes.empty() || simdjson::validate_utf8(bytes); }

std::string to_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  std::string utf8;
  for (const char byte : bytes) utf8 += from_windows_1252(byte);
  return utf8;
}

Character first_character(std::string_view bytes) {
  if (is_ascii(bytes.front())) return {bytes.substr(0, 1), 1};
  const std::string_view sequence =
      bytes.substr(0, std::countl_one(static_cast<unsigned char>(bytes.front())));
  return is_utf8(sequence) ? Character{sequence, sequence.size()}
                           : Character{from_windows_1252(bytes.front()), 1};
}

std::size_t count_characters(std::string_view bytes) {
  std::size_t count = 0;
  for (; !bytes.empty(); ++count)
    bytes.remove_prefix(is_ascii(bytes.front()) ? 1 : first_character(bytes).length);
  return count;
}

std::string shortened(std::string_view bytes, std::size_t characters) {
  if (bytes.size() <= characters) return to_utf8(bytes);
  std::string kept;
  for (; !bytes.empty() && characters > 0; --characters) {
    const Character character = first_character(bytes);
    kept += character.utf8;
    bytes.remove_prefix(character.length);
  }
  return bytes.empty() ? kept : kept + "...";
}

std::size_t display_width(std::string_view bytes) {
  if (std::ranges::all_of(bytes, is_ascii)) return bytes.size();
  // fmt knows which characters are wide, and tells by how much it pads.
  const std::string shown = printable(bytes);
  const std::size_t field = 2 * shown.size();
  return field - (fmt::formatted_size("{:<{}}", shown, field) - shown.size());
}

std::string printable(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(bytes);
  std::string shown;
  while (!bytes.empty()) {
    const Character character = first_character(bytes);
    const auto code = static_cast<unsigned char>(bytes.front());
    if (is_space(bytes.front())) {
      shown += ' ';
    } else if (code < ' ') {
      shown += {'\xE2', '\x90', static_cast<char>(0x80 + code)};  // the Control Pictures, from U+2400
    } else {
      shown += code == 0x7F || is_wide_control(character.utf8) ? replacement : character.utf8;
    }
    bytes.remove_prefix(character.length);
  }
  return shown;
}

}  // namespace pgnkit::text
