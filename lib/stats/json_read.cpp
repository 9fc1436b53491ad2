#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include <fmt/core.h>

#include "stats/json.h"
#include "stats/json_names.h"
#include "stats/key.h"
#include "stats/text_files.h"
#include "text/decimal.h"
#include "text/encoding.h"

namespace pgnkit::stats {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;

constexpr std::string_view not_a_result = "this is not a result of pgn-stats --format json";

/// No value of a key comes near this, and sums of such values cannot overflow.
constexpr double largest_key = 1e15;

std::invalid_argument damaged(std::string_view name) {
  return std::invalid_argument(
      fmt::format("{}: '{}' is missing or wrong", not_a_result, text::shortened(name, 60)));
}

template <typename Value>
Value get(element owner, std::string_view name) {
  Value value{};
  if (owner[name].get(value) != simdjson::SUCCESS) throw damaged(name);
  return value;
}

/// Null is empty.
std::string_view get_text(element owner, std::string_view name) {
  return get<element>(owner, name).is_null() ? "" : get<std::string_view>(owner, name);
}

template <typename Owner>
Owner get_texts(element row, const auto& members) {
  Owner owner;
  for (const Member<Owner, std::string>& part : members) owner.*part.member = get_text(row, part.name);
  return owner;
}

std::uint64_t get_digest(element owner, std::string_view name) {
  const std::string_view digits = get_text(owner, name);
  std::uint64_t bits = 0;
  const char* const stop = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr;
  if (stop != digits.data() + digits.size()) throw damaged(name);
  return bits;
}

Question read_question(element saved) {
  Question question;
  for (const std::string_view section : split_at(get_text(saved, "show"), ',')) {
    if (!section.empty()) question.sections.add(section);
  }
  question.by = Grouping(get_text(saved, "by"));
  if (const std::string_view epd = get_text(saved, "explore"); !epd.empty())
    question.explore = parse_position(epd);
  question.openings_digest = get_digest(saved, "openings");
  question.aliases_digest = get_digest(saved, "aliases");
  return question;
}

void read_series(element root, const Shape& shape, std::span<Count> counts) {
  if (shape.labels == Shape::none) {
    counts[0] = get<Count>(root, shape.name);
    return;
  }
  std::vector<std::string> labels(shape.size);
  for (std::size_t i = 0; i < shape.size; ++i) labels[i] = shape.label(i);
  for (const auto [label, count] : get<object>(root, shape.name)) {
    const std::size_t index = std::ranges::find(labels, label) - labels.begin();
    if (index == shape.size || count.get(counts[index]) != simdjson::SUCCESS) throw damaged(shape.name);
  }
}

void read_quality(element root, Statistics& into) {
  for (const element row : get<array>(root, "findings")) {
    into.findings[get_texts<FindingKind>(row, finding_texts)] += get<Count>(row, "count");
  }
  for (const element row : get<array>(root, "first_faults")) {
    into.first_faults.push_back(get_texts<Fault>(row, fault_texts));
    into.first_faults.back().offset = get<Count>(row, "offset");
  }
}

void read_clocks(element root, ClockUse& into) {
  for (const element row : get<array>(root, "clocks")) {
    const std::size_t speed = std::ranges::find(clock_speeds, get_text(row, "speed")) - clock_speeds.begin();
    const auto move_number = get<Count>(row, "move");
    if (speed == clock_speeds.size() || move_number == 0 || move_number > last_clocked_move)
      throw damaged("clocks");
    for (const auto& sum : clock_sums) into.at(speed, move_number).*sum.member += get<Count>(row, sum.name);
  }
}

record::Value get_value(element row, const Dimension& dimension) {
  const std::string_view name = dimension.name;
  if (get<element>(row, name).is_null()) return {};
  if (dimension.type == record::Type::text) return get<std::string_view>(row, name);
  if (dimension.type == record::Type::boolean) return get<bool>(row, name);
  if (dimension.type == record::Type::date) {
    if (const auto date = pgn::parse_date(get<std::string_view>(row, name))) return *date;
    throw damaged(name);
  }
  const auto number = get<double>(row, name);
  if (std::abs(number) > largest_key) throw damaged(name);
  if (dimension.type == record::Type::integer) return get<std::int64_t>(row, name);
  return text::Thousandths{std::llround(number * 1000)};
}

void read_groups(array rows, const Grouping& grouping, Groups& into) {
  text::Buffer key;
  for (const element row : rows) {
    key.clear();
    for (const Dimension& dimension : grouping.dimensions()) append_to_key(key, get_value(row, dimension));
    Score& score = into[key.view()];
    for (const ScoreSum& sum : score_sums) score.*sum.member += get<Count>(row, sum.name);
  }
}

void refuse_unless_whole(element root) {
  if (root["question"].error() != simdjson::SUCCESS && root["left_out"].error() != simdjson::SUCCESS) {
    throw std::invalid_argument(std::string(not_a_result));
  }
  if (const auto version = get<Count>(root, "format_version"); version > json_version) {
    throw std::invalid_argument(fmt::format(
        "it is in format {}, and this pgn-stats reads up to {}: upgrade pgnkit", version, json_version));
  }
  if (const auto left_out = get<Count>(root, "left_out"); left_out != 0) {
    throw std::invalid_argument(
        fmt::format("--top or --min-games left {} out of it, so a sum would be wrong; save the parts without "
                    "these options, and give them to --merge",
                    text::counted(left_out, "group", "groups")));
  }
}

Statistics read_result(const char* json, std::size_t size, bool is_padded) {
  simdjson::dom::parser parser;
  element root;
  if (const auto error = parser.parse(json, size, !is_padded).get(root); error != simdjson::SUCCESS) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    throw std::invalid_argument(fmt::format("{}: it is not one whole JSON value", not_a_result));
  }
  refuse_unless_whole(root);
  Statistics saved;
  saved.question = read_question(get<element>(root, "question"));
  saved.games = get<Count>(root, "games");
  saved.failed_inputs = get<Count>(root, "failed_inputs");
  const Sections sections = saved.question.sections;
  for_each_series(
      sections, [&](Series series, const Shape& shape) { read_series(root, shape, saved.counters[series]); });
  if (sections.has(Section::overview)) saved.longest_plies = get<Count>(root, "longest_plies");
  if (sections.has(Section::quality)) read_quality(root, saved);
  if (sections.has(Section::clocks)) read_clocks(root, saved.clocks);
  for (const List list : lists_for(saved.question)) {
    read_groups(get<array>(root, name(list)), grouping_of(list, saved.question), saved[list]);
  }
  return saved;
}

}  // namespace

Statistics from_json(std::string_view json) {
  return read_result(json.data(), json.size(), /*is_padded=*/false);
}

Statistics merge_files(std::span<const std::string> paths) {
  std::optional<Statistics> total;
  for_each_text(paths, ".json", [&](std::string& json) {
    const std::size_t size = json.size();
    json.append(simdjson::SIMDJSON_PADDING, ' ');
    Statistics part = read_result(json.data(), size, /*is_padded=*/true);
    if (total) {
      merge(*total, part);
    } else {
      total = std::move(part);
    }
  });
  if (!total) throw std::invalid_argument("there is nothing to merge");
  return std::move(*total);
}

}  // namespace pgnkit::stats
