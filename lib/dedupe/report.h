// Explains each group, to a person or to a program.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

#include "dedupe/groups.h"
#include "text/buffer.h"

namespace pgnkit::dedupe {

enum class Format : std::uint8_t {
  text,
  ndjson,
  first_doubts,  ///< text, with no duplicates, and only the start of a long list
};

class Report final : public GroupListener {
 public:
  static constexpr std::uint64_t doubts_shown = 5;

  Report(Format format, std::function<void(std::string_view)> write)
      : format_(format), write_(std::move(write)) {}

  void begin(Relation relation, const Card& first) override;
  void add(const Card& other, const Card& first) override;
  void end() override;

 private:
  void write_game(const Card& card, const Card* kept);
  void flush();

  Format format_;
  std::function<void(std::string_view)> write_;
  text::Buffer out_;
  Relation relation_ = Relation::copy;
  std::uint64_t doubts_ = 0;
  std::uint64_t others_ = 0;  ///< in this group
  bool shown_ = false;
};

}  // namespace pgnkit::dedupe
