#include "check/suggestions.h"

#include <string>
#include <utility>

#include "text/encoding.h"
#include "text/json.h"

namespace pgnkit::check {

using repair::Suggestion;

std::vector<Suggestion> Suggester::suggestions_for(const replay::Finding& finding) {
  if (!repair::is_move_fault(finding)) return {};
  const auto line = repair::line_with(finding, record_.game(), record_.verdict().start, budget_);
  return line ? repair::suggest(record_.game(), *line, budget_) : std::vector<Suggestion>{};
}

void Suggester::write_text(text::Buffer& out, const replay::Finding& finding,
                           const report::Palette& palette) {
  if (!repair::is_move_fault(finding)) return;
  out.truncate(out.size() - 1);
  const std::vector<Suggestion> suggestions = suggestions_for(finding);
  for (const Suggestion& suggestion : suggestions) {
    out << "  " << palette.green << "perhaps " << palette.plain
        << text::printable(describe(record_.game(), suggestion));
    if (suggestion.word->offset != finding.span.offset) {
      const text::Place place = record_.place_of(suggestion.word->offset);
      out << (place.byte_offset ? " (byte " : " (line ") << place.byte_offset.value_or(place.line) << ')';
    }
    out << '\n';
  }
  if (suggestions.empty()) {
    out << (budget_.is_spent() ? "  the search for a correction reached its limit\n"
                               : "  no likely change of one move makes the rest legal\n");
  }
  out << '\n';
}

void Suggester::write_json(text::Buffer& out) {
  const auto or_null = [](const std::string& words) {
    return words.empty() ? std::nullopt : std::optional{text::JsonString{words}};
  };
  const pgn::Game& game = record_.game();
  const replay::Verdict& verdict = record_.verdict();
  out.truncate(out.size() - 1);
  out << R"(,"suggestions":[)";
  std::string_view comma;
  for (std::size_t index = 0; index < verdict.findings.size(); ++index) {
    for (const Suggestion& suggestion : suggestions_for(verdict.findings[index])) {
      const text::Place place = record_.place_of(suggestion.word->offset);
      const bool has_move =
          suggestion.action == Suggestion::replace || suggestion.action == Suggestion::insert;
      out << std::exchange(comma, ",") << R"({"finding":)" << index << R"(,"action":")"
          << name(suggestion.action) << R"(","ply":)"
          << suggestion.plies_since_move_one - verdict.start.plies_since_move_one() + 1 << R"(,"line":)"
          << place.known_line() << R"(,"column":)" << place.column << R"(,"written":)"
          << or_null(written_words(game, suggestion)) << R"(,"move":)"
          << or_null(has_move ? to_string(suggestion.san) : "") << R"(,"cost":)" << suggestion.cost
          << R"(,"message":)" << text::JsonString{describe(game, suggestion)} << '}';
    }
  }
  out << "]}";
}

}  // namespace pgnkit::check
