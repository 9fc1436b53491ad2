// Tells a file that is plainly not PGN from its first bytes, so that it earns one line and not thousands.
#pragma once

#include <cstddef>
#include <string_view>

namespace pgnkit::archive {

inline constexpr std::size_t head_bytes = 4096;

/// Throws a batch::Refusal that says what the file seems to be.
void refuse_other_formats(std::string_view head);

/// The same for any format of text: only UTF-16, binary data and web pages are refused.
void refuse_non_text(std::string_view head, std::string_view format);

/// For text in which the reader found no game.
[[noreturn]] void refuse_prose(std::string_view text);

}  // namespace pgnkit::archive
