#include "python/jobs.h"

#include <memory>
#include <stdexcept>

#include <fmt/ranges.h>

#include "check/check.h"
#include "io/error.h"
#include "io/pzstd.h"
#include "io/transcode.h"
#include "query/query.h"
#include "stats/collect.h"
#include "stats/json.h"
#include "text/names.h"

namespace pgnkit::python {
namespace {

template <typename Visit>
void for_each_item(const std::vector<std::string>& lists, Visit visit) {
  for (const std::string& list : lists) {
    for (const std::string_view item : text::split_list(list)) visit(item);
  }
}

std::string to_json(const stats::Statistics& statistics, const stats::Selection& selection = {}) {
  std::string json;
  stats::write_json(statistics, selection, [&](std::string_view piece) { json += piece; });
  return json;
}

}  // namespace

archive::Reading reading_for(const Options& options) {
  archive::Reading reading;
  reading.settings.inputs = options.inputs;
  reading.settings.threads = options.threads;
  reading.settings.shard = {options.shard.first, options.shard.second};
  reading.settings.encoding = options.encoding;
  try {
    if (!options.encoding.empty()) io::check_encoding(options.encoding);
  } catch (const io::Error& error) {
    throw std::invalid_argument(error.what());
  }
  if (!options.piece_letters.empty()) reading.letters = pgn::PieceLetters(options.piece_letters);
  reading.replay.strict = options.strict;
  reading.replay.audit = options.audit;
  for_each_item(options.allow, [&](std::string_view pattern) { reading.replay.policy.allow(pattern); });
  for_each_item(options.deny, [&](std::string_view pattern) { reading.replay.policy.deny(pattern); });
  if (!options.where.empty()) {
    const auto query = std::make_shared<query::Query>();
    for (const std::string& expression : options.where) query->require(expression);
    reading.provide(query->needs());
    reading.where = [query](record::Record& record) { return query->matches(record); };
  }
  return reading;
}

Run::Job frames_job() {
  return [](const archive::Reading& reading, const Run::Deliver& /*deliver*/) -> std::string {
    const io::InputFile file(io::list_inputs(reading.settings.inputs, {}, reading.settings.remote).front());
    try {
      return fmt::format("[{}]", fmt::join(io::pzstd_frame_offsets(file), ","));
    } catch (const io::ReadFailure&) {
      return "[]";  // the shard that meets the failure reports it
    }
  };
}

Run::Job table_job(Layout layout) {
  return [layout = std::move(layout)](const archive::Reading& reading, const Run::Deliver& deliver) {
    read_batches(reading, layout, deliver);
    return std::string();
  };
}

Run::Job check_job() {
  return [](const archive::Reading& reading, const Run::Deliver& /*deliver*/) {
    check::Options options;
    options.format = report::Format::none;
    text::Buffer json;
    check::write_summary_as_json(json,
                                 check::check_games(reading, options, [](std::string_view /*report*/) {}));
    return std::string(json.view());
  };
}

Run::Job stats_job(const std::vector<std::string>& show, const std::string& by, const std::string& explore,
                   const std::vector<std::string>& openings, const std::vector<std::string>& aliases) {
  const auto request = std::make_shared<stats::Request>();
  for_each_item(show, [&](std::string_view name) { request->sections.add(name); });
  if (!by.empty()) request->by = stats::Grouping(by);
  if (!explore.empty()) request->explore = stats::parse_position(explore);
  if (request->sections.empty() && by.empty() && explore.empty()) request->sections = stats::Sections::all();
  for (const std::string& table : openings) request->openings.read(table);
  for (const std::string& lines : aliases) request->aliases.read(lines);
  return [request](const archive::Reading& reading, const Run::Deliver& /*deliver*/) {
    return to_json(stats::collect(reading, *request));
  };
}

std::string merge_stats(const std::vector<std::string>& parts, std::optional<std::size_t> top,
                        std::uint64_t min_games) {
  if (parts.empty()) throw std::invalid_argument("there are no statistics to merge");
  stats::Statistics total = stats::from_json(parts.front());
  for (const std::string& part : std::span(parts).subspan(1)) stats::merge(total, stats::from_json(part));
  return to_json(total, {.top = top, .min_games = min_games});
}

}  // namespace pgnkit::python
