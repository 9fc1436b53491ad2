// Finds the records in JSON text without parsing them, so that a bad one spoils no other.
#pragma once

#include <cstddef>
#include <string_view>

#include "batch/chunk.h"
#include "convert/options.h"

namespace pgnkit::convert {

inline constexpr std::size_t max_record_bytes = std::size_t{64} << 20;

struct JsonRecord {
  std::string_view text;  ///< empty when there are no more
  bool closed;            ///< more text would not make it longer
};

/// The first record from `at` on: a line of NDJSON, or else an object at the top or in an array there.
JsonRecord next_json_record(std::string_view text, std::size_t at, From from);

class JsonCutter final : public batch::Cutter {
 public:
  explicit JsonCutter(From from) : from_(from) {}

  Cut cut(std::string_view pending, bool at_end) override;
  void start_at_seam() override { recognised_ = true; }

 private:
  std::size_t end_of_whole_records(std::string_view pending) const;

  From from_;
  bool recognised_ = false;
  bool overflowing_ = false;
  std::size_t next_try_ = 0;
};

}  // namespace pgnkit::convert
