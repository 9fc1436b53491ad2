// The one place where text becomes HTML.
#pragma once

#include <string_view>

#include "text/buffer.h"
#include "text/encoding.h"

namespace pgnkit::stats {

/// `out << Escaped{bytes}` is safe between tags and in a quoted attribute.
struct Escaped {
  std::string_view bytes;
};

inline text::Buffer& operator<<(text::Buffer& out, Escaped text) {
  for (const char character : text::printable(text.bytes)) {
    switch (character) {
      case '&': out << "&amp;"; break;
      case '<': out << "&lt;"; break;
      case '>': out << "&gt;"; break;
      case '"': out << "&quot;"; break;
      case '\'': out << "&#39;"; break;
      default: out << character;
    }
  }
  return out;
}

}  // namespace pgnkit::stats
