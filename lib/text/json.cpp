#include "text/json.h"

#include <array>
#include <cstdint>
#include <string>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::text {
namespace {

constexpr std::array<bool, 256> needs_care = [] {
  std::array<bool, 256> table{};
  for (int byte = 0; byte < 256; ++byte)
    table[byte] = byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
  return table;
}();

/// Sets the top bit of some byte if any of the eight needs care.
std::uint64_t careful_bytes(std::uint64_t word) {
  constexpr std::uint64_t each = 0x0101010101010101;
  return (word | (word + each) | (word - each * ' ') | ((word ^ each * '"') - each) |
          ((word ^ each * '\\') - each)) &
         each * 0x80;
}

/// Copies in any case, and says whether the copy will do.
bool copy_if_plain(std::string_view bytes, char* to) {
  std::uint64_t care = 0;
  if (bytes.size() < 8) {
    for (const char byte : bytes)
      care |= static_cast<int>(needs_care[static_cast<unsigned char>(*to++ = byte)]);
    return care == 0;
  }
  const auto copy_word = [&](std::size_t at) {
    const std::uint64_t word = load_word(bytes.data() + at);
    std::memcpy(to + at, &word, sizeof word);
    care |= careful_bytes(word);
  };
  for (std::size_t at = 0; at + 8 < bytes.size(); at += 8) copy_word(at);
  copy_word(bytes.size() - 8);
  return care == 0;
}

void write_escaped(Buffer& out, std::string_view utf8) {
  for (std::size_t at = 0; at < utf8.size(); ++at) {
    const auto byte = static_cast<unsigned char>(utf8[at]);
    const std::string_view rest = utf8.substr(at);
    if (!needs_care[byte] || (byte >= 0x80 && byte != 0xC2 && byte != 0xE2)) {
      out << utf8[at];
    } else if (const std::size_t which = std::string_view{"\"\\\n\r\t"}.find(utf8[at]);
               which != std::string::npos) {
      out << '\\' << "\"\\nrt"[which];
    } else if (byte < 0x80) {
      out.format("\\u{:04x}", byte);
    } else if (byte == 0xC2 && static_cast<unsigned char>(rest[1]) < 0xA0) {
      out.format("\\u{:04x}", static_cast<unsigned char>(utf8[++at]));
    } else if (rest.starts_with("\u2028") || rest.starts_with("\u2029")) {
      out << (rest.starts_with("\u2028") ? "\\u2028" : "\\u2029");
      at += 2;
    } else {
      out << rest.front();
    }
  }
}

}  // namespace

Buffer& operator<<(Buffer& out, JsonString string) {
  char* const to = out.room(string.bytes.size() + 2);
  if (copy_if_plain(string.bytes, to + 1)) [[likely]] {
    to[0] = to[string.bytes.size() + 1] = '"';
    out.advance_to(to + string.bytes.size() + 2);
    return out;
  }
  out << '"';
  write_escaped(out, is_utf8(string.bytes) ? string.bytes : to_utf8(string.bytes));
  return out << '"';
}

}  // namespace pgnkit::text
