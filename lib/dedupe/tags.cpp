#include "dedupe/tags.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "pgn/tag_values.h"
#include "text/ascii.h"

namespace pgnkit::dedupe {
namespace {

/// These are compared by what they mean, as fields of a card or through its main line.
constexpr auto judged_apart = std::to_array<std::string_view>(
    {"white", "black", "event", "site", "date", "round", "board", "result", "fen", "setup", "plycount"});
constexpr auto links = std::to_array<std::string_view>({"gameurl", "link", "lichessurl", "chapterurl"});

bool has_words(std::string_view value) {
  return value.find_first_not_of("0123456789.:-/? ") != std::string_view::npos;
}

bool is_identifier(std::string_view name) { return name.ends_with("id") || name.ends_with("gameno"); }

bool is_blank(std::string_view name, std::string_view value) {
  // The standard's "-" says that there was no clock, and an id of 0 that there is no id.
  if (name == "timecontrol" && value == "-") return false;
  return says_nothing(value) || (value == "0" && is_identifier(name));
}

Discord discord_of(std::string_view name, std::string_view a, std::string_view b) {
  if (a == b) return Discord::none;
  if (is_identifier(name)) return Discord::identity;
  if (name.ends_with("time")) return match_times(a, b) == Match::differs ? Discord::identity : Discord::none;
  if (name.ends_with("date")) {
    if (match_dates(a, b) != Match::differs) return days_may_differ(a, b) ? Discord::detail : Discord::none;
    return name == "utcdate" || name == "enddate" ? Discord::day : Discord::detail;
  }
  if (std::ranges::count(links, name) != 0) {
    if (pages_differ(a, b)) return Discord::identity;
    return match_sites(a, b) == Match::same ? Discord::none : Discord::detail;
  }
  return text::equals_in_any_case(a, b) ? Discord::none : Discord::detail;
}

std::string_view take_line(std::string_view& list) {
  const std::string_view line = list.substr(0, list.find('\n'));
  list.remove_prefix(line.size() + 1);
  return line;
}

}  // namespace

bool says_nothing(std::string_view value) {
  return value.find_first_not_of("?-.: ") == std::string_view::npos;
}

std::string page_of(std::string_view url) {
  const std::size_t scheme = url.find("://");
  if (scheme != std::string_view::npos) url.remove_prefix(scheme + 3);
  if (text::starts_in_any_case(url, "www.")) url.remove_prefix(4);
  if (text::starts_in_any_case(url, "lichess.org/")) {
    url = url.substr(0, url.find('#'));
    if (url.ends_with("/white") || url.ends_with("/black")) url.remove_suffix(6);
  }
  if (url.ends_with('/')) url.remove_suffix(1);

  const std::size_t path = url.find_first_of("/?#");
  if (path == std::string_view::npos) return {};
  std::string host(url.substr(0, path));
  if (scheme == std::string_view::npos &&
      (host.find('.') == std::string::npos || host.find(' ') != std::string::npos))
    return {};
  std::ranges::transform(host, host.begin(), text::lowered);
  url.remove_prefix(path);
  constexpr std::string_view former_path = "/live/game/";
  if (host == "chess.com" && url.starts_with(former_path))
    return host.append("/game/live/").append(url.substr(former_path.size()));
  return host.append(url);
}

bool pages_differ(std::string_view a, std::string_view b) {
  return a != b && match_text(page_of(a), page_of(b)) == Match::differs;
}

Match match_text(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return Match::unknown;
  return a == b ? Match::same : Match::differs;
}

Match match_numbers(std::string_view a, std::string_view b) {
  const Match literal = match_text(a, b);
  if (literal != Match::differs) return literal;
  if (has_words(a) || has_words(b))
    return match_events(Name(a), Name(b)) == Match::same ? Match::same : Match::differs;
  const std::vector<std::string> ours = numbers_in(a);
  const std::vector<std::string> theirs = numbers_in(b);
  const auto [our_rest, their_rest] = std::ranges::mismatch(ours, theirs);
  if (our_rest != ours.end() && their_rest != theirs.end()) return Match::differs;
  return ours.size() == theirs.size() ? Match::same : Match::fits;
}

Match match_times(std::string_view a, std::string_view b) {
  if (has_words(a) == has_words(b)) return match_numbers(a, b);
  const auto digits = [](std::string_view time) { return time.substr(0, time.find(' ')); };
  return std::min(match_numbers(digits(a), digits(b)), Match::fits);
}

Match match_dates(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return Match::unknown;
  const std::optional<pgn::Date> ours = pgn::parse_date(a);
  const std::optional<pgn::Date> theirs = a == b ? ours : pgn::parse_date(b);
  if (!ours || !theirs) return a == b ? Match::fits : Match::differs;

  const auto clash = [](int one, int other) { return one != 0 && other != 0 && one != other; };
  if (clash(ours->year, theirs->year) || clash(ours->month, theirs->month) || clash(ours->day, theirs->day))
    return Match::differs;
  if (*ours == *theirs && ours->year != 0 && ours->month != 0 && ours->day != 0) return Match::same;
  if (a == b) return Match::fits;
  // Of "09.03.2024" only the year is certain, yet it is not "10.03.2024".
  const std::vector<std::string> our_parts = numbers_in(a);
  const std::vector<std::string> their_parts = numbers_in(b);
  const bool both_whole = our_parts.size() == 3 && their_parts.size() == 3;
  return both_whole && !std::ranges::is_permutation(our_parts, their_parts) ? Match::differs : Match::fits;
}

bool days_may_differ(std::string_view a, std::string_view b) {
  if (a == b) return false;
  std::vector<std::string> fewer = numbers_in(a);
  std::vector<std::string> more = numbers_in(b);
  std::erase(fewer, "0");
  std::erase(more, "0");
  if (fewer.size() > more.size()) std::swap(fewer, more);
  if (fewer.size() == 3 && more.size() == 3 && (fewer[0].size() == 4) == (more[0].size() == 4))
    return fewer != more;
  std::ranges::sort(fewer);
  std::ranges::sort(more);
  return !std::ranges::includes(more, fewer);
}

Match match_event(std::string_view a, std::string_view b) {
  const Match literal = match_text(a, b);
  return literal != Match::differs ? literal : match_events(Name(a), Name(b));
}

Match match_sites(std::string_view a, std::string_view b) {
  return a != b && match_text(page_of(a), page_of(b)) == Match::same ? Match::same : match_event(a, b);
}

// A line for the name, in lower case, and one for the value; sorted, so that one walk compares two lists.
std::string list_other_tags(record::Record& record) {
  const pgn::Game& game = record.game();
  std::vector<std::pair<std::string, std::string_view>> tags;
  tags.reserve(game.tags.size());
  for (const pgn::Tag& tag : game.tags) {
    std::string name(tag.name(game.source));
    std::ranges::transform(name, name.begin(), text::lowered);
    if (std::ranges::count(judged_apart, name) != 0) continue;
    const std::string_view value = text::trimmed(record.text_of(tag));
    if (!is_blank(name, value)) tags.emplace_back(std::move(name), value);
  }
  std::ranges::sort(tags);

  std::string list;
  for (const auto& [name, value] : tags) {
    for (const std::string_view line : {std::string_view(name), value}) {
      std::ranges::replace_copy(line, std::back_inserter(list), '\n', ' ');
      list += '\n';
    }
  }
  return list;
}

Discord find_discord(std::string_view a, std::string_view b) {
  Discord gravest = Discord::none;
  while (!a.empty() && !b.empty()) {
    std::string_view our_rest = a;
    std::string_view their_rest = b;
    const std::string_view our_name = take_line(our_rest);
    const std::string_view their_name = take_line(their_rest);
    const std::string_view ours = take_line(our_rest);
    const std::string_view theirs = take_line(their_rest);
    if (our_name == their_name) gravest = std::max(gravest, discord_of(our_name, ours, theirs));
    if (our_name <= their_name) a = our_rest;
    if (their_name <= our_name) b = their_rest;
  }
  return gravest;
}

}  // namespace pgnkit::dedupe
