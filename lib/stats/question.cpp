#include "stats/question.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>

#include "chess/fen.h"
#include "text/names.h"

namespace pgnkit::stats {

void Sections::add(std::string_view name) {
  const auto* const found = std::ranges::find(section_names, name);
  if (found == section_names.end() && name != "all") {
    std::vector<std::string_view> known(section_names.begin(), section_names.end());
    known.emplace_back("all");
    throw text::unknown_name("section", name, known);
  }
  bits_ |= (name == "all" ? all() : only(static_cast<Section>(found - section_names.begin()))).bits_;
}

std::string Sections::list() const {
  std::string names;
  for (std::size_t i = 0; i < section_names.size(); ++i) {
    if (has(static_cast<Section>(i))) names.append(names.empty() ? "" : ",").append(section_names[i]);
  }
  return names;
}

std::string Question::explored_epd() const {
  std::array<char, chess::fen_room> room{};
  return {room.data(), explore ? chess::write_epd(room.data(), *explore) : room.data()};
}

std::string Question::difference_from(const Question& other) const {
  const auto contrast = [](std::string_view option, const std::string& ours, const std::string& theirs) {
    const auto use = [option](const std::string& value) {
      return value.empty() ? fmt::format("no {}", option) : fmt::format("{} '{}'", option, value);
    };
    return fmt::format("{} against {}", use(theirs), use(ours));
  };
  if (by.list() != other.by.list()) return contrast("--by", by.list(), other.by.list());
  if (explored_epd() != other.explored_epd())
    return contrast("--explore", explored_epd(), other.explored_epd());
  if (sections != other.sections) return contrast("--show", sections.list(), other.sections.list());
  if (openings_digest != other.openings_digest) return "different --openings";
  return aliases_digest != other.aliases_digest ? "different --aliases" : "";
}

chess::Position parse_position(std::string_view text) {
  if (text == "start" || text == "startpos") return chess::Position::start();
  if (text.find('/') == std::string_view::npos) return position_after_line(text);
  const chess::FenReading reading = chess::read_fen(text);
  if (reading.position) return *reading.position;
  const auto gravest = std::ranges::min_element(reading.flaws, {}, &chess::Flaw::kind);
  throw std::invalid_argument(gravest->message);
}

}  // namespace pgnkit::stats
