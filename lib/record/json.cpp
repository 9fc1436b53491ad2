#include "record/json.h"

#include <algorithm>
#include <map>

#include "text/encoding.h"
#include "text/json.h"

namespace pgnkit::record {
namespace {

using text::JsonString;

constexpr std::size_t key_padding = 32;

/// Never misses a repeat, and is seldom wrong.
bool may_repeat_a_name(const pgn::Game& game) {
  if (game.repeated_tags != 0 || game.tags.size() > 64) return true;
  std::array<std::uint64_t, 64> keys;
  std::size_t count = 0;
  for (const pgn::Tag& tag : game.tags) {
    if (tag.known != pgn::TagName::other) continue;
    const std::string_view name = tag.name(game.source);
    if (!tag.plain &&
        (!std::ranges::all_of(name, text::is_ascii) || name.find('(') != std::string_view::npos))
      return true;
    const std::size_t head = std::min<std::size_t>(name.size(), 8);
    const std::uint64_t key = (text::load_word(&name.front()) << (64 - 8 * head)) + name.size() * 251 +
                              static_cast<unsigned char>(name.back());
    if (std::find(keys.begin(), keys.begin() + count, key) != keys.begin() + count) return true;
    keys[count++] = key;
  }
  return false;
}

/// For a tag that needs no escape.
void copy_tag(text::Buffer& out, const pgn::Game& game, const pgn::Tag& tag) {
  constexpr std::size_t step = 32;
  char* at = out.room(tag.end - tag.offset + 2 * step);
  at = text::write_padded<step>(text::write_text(at, "\""), tag.name(game.source));
  at = text::write_padded<step>(text::write_text(at, R"(":")"), tag.raw_value(game.source));
  out.advance_to(text::write_text(at, R"(",)"));
}

/// Whether no tag has a byte from 0x7F up.
bool has_ascii_tags(const pgn::Game& game) {
  if (game.tags.empty()) return true;
  unsigned char highest = 0;
  for (const char byte :
       game.source.substr(game.tags.front().offset, game.tags.back().end - game.tags.front().offset))
    highest = std::max(highest, static_cast<unsigned char>(byte));
  return highest < 0x7F;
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
  const bool copies = !careful && has_ascii_tags(game);
  std::map<std::string, std::size_t> times_used;
  std::string scratch;
  out << '{';
  for (const pgn::Tag& tag : game.tags) {
    if (copies && tag.plain) [[likely]] {
      copy_tag(out, game, tag);
      continue;
    }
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
    std::string key = fmt::format("{}\"{}\":", members_.empty() ? "" : ",", field->name);
    const std::size_t length = key.size();
    members_.push_back(
        {key.append(key_padding, ' '), length, field, route != routes.end() ? route->second : Route::value});
  }
}

void JsonWriter::write(text::Buffer& out, Record& record) {
  out << '{';
  for (const Member& member : members_) {
    out.advance_to(
        text::write_padded<key_padding>(out.room(member.key.size()), {member.key.data(), member.key_length}));
    // A table of jumps would be one more target to guess for each member.
    if (member.route == Route::value) [[likely]] {
      write_json(out, member.field->get(record));
    } else if (member.route == Route::moves) {
      moves_.write_moves(out, record);
    } else if (member.route == Route::comments) {
      moves_.write_opening_comments(out, record);
    } else {
      (member.route == Route::tags ? write_tags : write_findings)(out, record);
    }
  }
  out << '}';
}

}  // namespace pgnkit::record
