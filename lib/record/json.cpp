#include "record/json.h"

#include <map>

#include "text/encoding.h"
#include "text/json.h"

namespace pgnkit::record {
namespace {

using text::JsonString;

/// Never misses a repeat, and is seldom wrong.
bool may_repeat_a_name(const pgn::Game& game) {
  if (game.repeated_tags != 0 || game.tags.size() > 64) return true;
  std::array<std::uint64_t, 64> keys;
  std::size_t count = 0;
  for (const pgn::Tag& tag : game.tags) {
    if (tag.known != pgn::TagName::other) continue;
    std::uint64_t key = 0;
    for (const char byte : tag.name(game.source)) {
      if (!text::is_ascii(byte) || byte == '(') return true;
      key = key * 131 + static_cast<unsigned char>(byte);
    }
    if (std::find(keys.begin(), keys.begin() + count, key) != keys.begin() + count) return true;
    keys[count++] = key;
  }
  return false;
}

std::string unused_key(const std::string& name, std::map<std::string, std::size_t>& times_used) {
  const std::size_t times = ++times_used[name];
  return times == 1 ? name : unused_key(fmt::format("{} ({})", name, times), times_used);
}

/// Ends a list or object in which each item was followed by a comma.
void close(text::Buffer& out, char bracket) {
  if (out.view().back() == ',') out.truncate(out.size() - 1);
  out << bracket;
}

}  // namespace

void write_tags(text::Buffer& out, Record& record) {
  const pgn::Game& game = record.game();
  const bool careful = may_repeat_a_name(game);
  std::map<std::string, std::size_t> times_used;
  std::string scratch;
  out << '{';
  for (const pgn::Tag& tag : game.tags) {
    if (careful) {
      out << JsonString{unused_key(text::to_utf8(tag.proper_name(game.source)), times_used)};
    } else {
      out << JsonString{tag.proper_name(game.source)};
    }
    out << ':' << JsonString{game.value(tag, scratch)} << ',';
  }
  close(out, '}');
}

void write_finding(text::Buffer& out, const PlacedFinding& finding) {
  out << '{';
  for (const FindingField& field : finding_fields()) {
    write_json(out << '"' << field.name << "\":", field.get(finding));
    out << ',';
  }
  close(out, '}');
}

void write_findings(text::Buffer& out, Record& record) {
  out << '[';
  for (const replay::Finding& finding : record.verdict().findings) {
    write_finding(out, {finding, record});
    out << ',';
  }
  close(out, ']');
}

JsonWriter::JsonWriter(const FieldList<Record>& fields, MoveExtras extras) : moves_(extras) {
  // Nested fields are written in place, which saves a copy of the bulk of the output.
  const std::map<std::string_view, Route> routes{{"tags", Route::tags},
                                                 {"findings", Route::findings},
                                                 {"comments", Route::comments},
                                                 {"moves", Route::moves}};
  for (const GameField* field : fields) {
    const auto route = routes.find(field->name);
    members_.push_back({fmt::format("{}\"{}\":", members_.empty() ? "" : ",", field->name), field,
                        route != routes.end() ? route->second : Route::value});
  }
}

void JsonWriter::write(text::Buffer& out, Record& record) {
  out << '{';
  for (const Member& member : members_) {
    out << member.key;
    switch (member.route) {
      case Route::value: write_json(out, member.field->get(record)); break;
      case Route::tags: write_tags(out, record); break;
      case Route::findings: write_findings(out, record); break;
      case Route::comments: moves_.write_opening_comments(out, record); break;
      case Route::moves: moves_.write_moves(out, record); break;
    }
  }
  out << '}';
}

}  // namespace pgnkit::record
