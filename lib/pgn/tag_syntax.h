// Tag pairs as people write them: with any quotes or none, loosely spaced, or wrapped.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "pgn/tag.h"

namespace pgnkit::pgn {

/// Whether a bracket, a name and an opening quote stand at `at`.
bool opens_quoted_tag(std::string_view text, std::size_t at);

/// The name that follows the bracket at `at`, if a word does. The text is padded.
std::optional<TagName> name_after_bracket(std::string_view text, std::size_t at);

/// The tag whose bracket is at `at`; nothing if it is cut off. The text is padded.
std::optional<Tag> read_tag(std::string_view text, std::size_t at);

}  // namespace pgnkit::pgn
