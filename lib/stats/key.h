// A group's values packed into bytes that sort as the values do, with missing values last.
#pragma once

#include <string_view>

#include "record/field.h"
#include "text/buffer.h"

namespace pgnkit::stats {

void append_to_key(text::Buffer& key, const record::Value& value);

/// Takes the first value off a key. A text borrows from the key.
record::Value take_from_key(std::string_view& key);

}  // namespace pgnkit::stats
