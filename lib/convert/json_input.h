// Reads games from JSON. Each record is turned into PGN and read like any other game, so it gets the
// same checks and can go to any format.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "archive/archive.h"
#include "convert/options.h"

namespace pgnkit::convert {

inline const std::vector<std::string> json_extensions{".ndjson", ".jsonl", ".json"};

/// Called alone, in input order.
using OnBadRecord = std::function<void(std::string_view source, text::Place place, std::string_view cause)>;

void read_json_games(const archive::Reading& reading, From from, const archive::SinkFactory& make_sink,
                     const OnBadRecord& on_bad_record);

}  // namespace pgnkit::convert
