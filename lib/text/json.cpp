#include "text/json.h"

#include <array>
#include <cstdint>
#include <string>

#include "text/encoding.h"

namespace pgnkit::text {
namespace {

constexpr std::array<bool, 256> needs_care = [] {
  std::array<bool, 256> table{};
  for (int byte = 0; byte < 256; ++byte)
    table[byte] = byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
  return table;
}();

void write_escaped(Buffer& out, std::string_view utf8) {
  for (std::size_t at = 0; at < utf8.size(); ++at) {
    const auto byte = static_cast<unsigned char>(utf8[at]);
    const std::string_view rest = utf8.substr(at);
    if (!needs_care[byte]) {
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
  char* to = out.room(string.bytes.size() + 2);
  *to++ = '"';
  bool plain = true;
  for (const char byte : string.bytes) {
    plain &= !needs_care[static_cast<unsigned char>(byte)];
    *to++ = byte;
  }
  *to++ = '"';
  if (plain) [[likely]] {
    out.advance_to(to);
    return out;
  }
  out << '"';
  write_escaped(out, to_utf8(string.bytes));
  return out << '"';
}

}  // namespace pgnkit::text
