// Whether two values of a tag can describe one game.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "dedupe/names.h"
#include "record/record.h"

namespace pgnkit::dedupe {

/// True for "", "?", "-" and "????.??.??".
bool says_nothing(std::string_view value);

/// Without what two links to one game differ in. Empty for a place, and for a site's front page.
std::string page_of(std::string_view url);
bool pages_differ(std::string_view a, std::string_view b);

Match match_text(std::string_view a, std::string_view b);
/// Rounds and boards, where "3" fits "3.1".
Match match_numbers(std::string_view a, std::string_view b);
/// "17:40" fits "17:40:18" and "17:40:18 PST".
Match match_times(std::string_view a, std::string_view b);
/// Only whole dates are the same.
Match match_dates(std::string_view a, std::string_view b);
/// Of dates that fit: "09.03.2024" and "03.09.2024" are one day only if their writers' customs differ.
bool days_may_differ(std::string_view a, std::string_view b);
Match match_event(std::string_view a, std::string_view b);
Match match_sites(std::string_view a, std::string_view b);

/// Every tag that says something and has no rule of its own, in a form for `find_discord`.
std::string list_other_tags(record::Record& record);

/// What two records disagree on, from the least to the gravest.
enum class Discord : std::uint8_t { none, detail, day, identity };
/// Over the tags that both lists have.
Discord find_discord(std::string_view a, std::string_view b);

}  // namespace pgnkit::dedupe
