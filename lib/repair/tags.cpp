#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "pgn/boundary.h"
#include "pgn/spelling.h"
#include "pgn/tag_values.h"
#include "pgn/writer.h"
#include "repair/repairs.h"
#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::repair {
namespace {

using pgn::Tag;
using pgn::TagName;

std::string tag_text(std::string_view name, std::string_view value) {
  text::Buffer line;
  pgn::write_tag(line, name, value);
  return std::string(text::trimmed(line.view()));
}

/// Nothing if the standard's form would lose a digit, or the time of day.
std::optional<std::string> standard_date(std::string_view value) {
  if (value.size() == 10 && value[4] == '.' && value[7] == '.') return std::nullopt;
  const std::optional<pgn::Date> date = pgn::parse_date(value);
  if (!date || text::trimmed(value).find_first_not_of("0123456789?.-/") != std::string_view::npos)
    return std::nullopt;
  const auto part = [](int number, std::size_t width) {
    return number != 0 ? fmt::format("{:0{}}", number, width) : std::string(width, '?');
  };
  const std::string standard = part(date->year, 4) + '.' + part(date->month, 2) + '.' + part(date->day, 2);
  const auto figures = [](std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return c >= '1' && c <= '9'; });
  };
  return figures(standard) == figures(value) ? std::optional{standard} : std::nullopt;
}

class TagMender {
 public:
  TagMender(Draft& draft, const TagFacts& facts, bool recode)
      : draft_(draft), game_(draft.game()), facts_(facts), recode_(recode) {}

  void run() {
    const bool plain = all_are_plainly_quoted();
    for (const Tag& tag : game_.tags) {
      if (!plain || recode_ || tag.known != TagName::other) mend(tag, plain || is_well_quoted(tag));
    }
    if (!is_as_lichess_wrote()) add_roster();
    add_setup();
  }

 private:
  struct Value {
    Kind kind;
    std::string text;
  };

  /// One count over all the tags spares a search in each.
  bool all_are_plainly_quoted() const {
    if (game_.tags.empty()) return true;
    std::uint32_t quotes = 0;
    const std::size_t begin = game_.tags.front().offset;
    for (const char byte : game_.source.substr(begin, game_.tags.back().end - begin))
      quotes += static_cast<std::uint32_t>(byte == '"');
    return quotes == 2 * game_.tags.size() &&
           std::ranges::all_of(game_.tags, [&](const Tag& tag) { return has_plain_frame(tag); });
  }

  bool has_plain_frame(const Tag& tag) const {
    const char* const value = game_.source.data() + tag.value_offset;
    return tag.verbatim && value[-1] == '"' && value[tag.value_length] == '"' &&
           game_.source[tag.end - 1] == ']';
  }

  bool is_well_quoted(const Tag& tag) const {
    std::string scratch;
    const std::string due = tag_text("", game_.value(tag, scratch));
    const std::string_view quoted = std::string_view(due).substr(2, due.size() - 3);
    return game_.source.substr(tag.value_offset - 1, tag.value_length + 2) == quoted &&
           game_.source[tag.end - 1] == ']';
  }

  std::optional<Value> due_value(const Tag& tag) const {
    const std::string_view raw = tag.raw_value(game_.source);
    // The facts bear on the first tag of a name, which is the one that counts.
    const bool counts = raw.data() == game_.raw_value(tag.known).data();
    if (tag.known == TagName::date || tag.known == TagName::utc_date || tag.known == TagName::event_date) {
      if (std::optional<std::string> date = standard_date(raw)) return Value{Kind::tag, std::move(*date)};
    } else if (tag.known == TagName::result && counts && facts_.result && raw != name(*facts_.result)) {
      const Kind kind = pgn::parse_result(raw) == facts_.result ? Kind::spelling : Kind::result;
      return Value{kind, std::string(name(*facts_.result))};
    } else if (tag.known == TagName::ply_count && counts && facts_.ply_count) {
      return Value{Kind::tag, std::to_string(*facts_.ply_count)};
    }
    if (recode_ && !text::is_utf8(raw)) return Value{Kind::encoding, text::to_utf8(raw)};
    return std::nullopt;
  }

  void mend(const Tag& tag, bool well_quoted) {
    const std::string_view written_name = tag.name(game_.source);
    const bool renames = tag.known != TagName::other && draft_.wants(Kind::tag);
    const std::string_view due_name = renames ? pgn::name(tag.known) : written_name;
    std::optional<Value> value = due_value(tag);
    if (value && !draft_.wants(value->kind)) value.reset();

    if (!well_quoted && draft_.wants(Kind::quoting)) {
      std::string scratch;
      const std::string_view old = game_.value(tag, scratch);
      const std::string text = !value                          ? std::string(old)
                               : value->kind == Kind::encoding ? text::to_utf8(old)
                                                               : value->text;
      return draft_.replace(Kind::quoting, tag.offset, tag.end, tag_text(due_name, text));
    }
    const std::size_t name_offset = tag.offset + tag.name_skip;
    if (due_name != written_name)
      draft_.replace(Kind::tag, name_offset, name_offset + tag.name_length, std::string(due_name));
    if (value)
      draft_.replace(value->kind, tag.value_offset, tag.value_offset + tag.value_length, value->text);
  }

  /// Lichess leaves Date and Round out of its older exports, and placeholders would add no fact.
  bool is_as_lichess_wrote() const {
    constexpr std::uint32_t roster = (1U << pgn::roster_size) - 1;
    const std::uint32_t excused = bit(TagName::date) | bit(TagName::round);
    return ((game_.known_tags | excused) & roster) == roster &&
           game_.raw_value(TagName::site).find("//lichess.org/") != std::string_view::npos;
  }

  /// Before the first move, and the comments that introduce it.
  std::size_t start_of_movetext() const {
    std::size_t start = game_.start;
    for (const pgn::Token& token : game_.tokens | std::views::reverse) {
      if (token.offset >= start) continue;
      if (game_.text(token).front() != '{') break;
      start = token.offset;
    }
    return start;
  }

  void add_setup() {
    if (game_.find(TagName::setup) != nullptr || pgn::is_placeholder(game_.raw_value(TagName::fen))) return;
    draft_.insert(Kind::tag, game_.find(TagName::fen)->offset, tag_text("SetUp", "1") + draft_.line_end());
  }

  void add_roster() {
    const Tag* previous = nullptr;
    std::string leading;
    for (std::size_t index = 0; index < pgn::roster_size; ++index) {
      const auto name = static_cast<TagName>(index);
      if (const Tag* const present = game_.find(name)) {
        previous = present;
      } else if (name != TagName::result || facts_.result) {
        const std::string line = tag_text(pgn::name(name), name == TagName::result ? pgn::name(*facts_.result)
                                                           : name == TagName::date ? "????.??.??"
                                                                                   : "?");
        if (previous != nullptr) draft_.insert(Kind::tag, previous->end, draft_.line_end() + line);
        if (previous == nullptr) leading += line + draft_.line_end();
      }
    }
    if (leading.empty()) return;
    const std::size_t at = game_.tags.empty() ? start_of_movetext() : game_.tags.front().offset;
    if (game_.tags.empty()) leading += draft_.line_end();
    draft_.insert(Kind::tag, at, (pgn::indented_from(game_.source, at) ? "" : draft_.line_end()) + leading);
  }

  Draft& draft_;
  const pgn::Game& game_;
  const TagFacts& facts_;
  bool recode_;
};

}  // namespace

void repair_tags(Draft& draft, const TagFacts& facts, bool recode) { TagMender(draft, facts, recode).run(); }

}  // namespace pgnkit::repair
