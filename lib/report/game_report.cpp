#include "report/game_report.h"

#include "chess/wording.h"
#include "pgn/tag_values.h"
#include "text/encoding.h"

namespace pgnkit::report {
namespace {

std::string short_value(record::Record& record, pgn::TagName name) {
  const pgn::Tag* const tag = record.game().find(name);
  const std::string_view value = tag != nullptr ? record.text_of(*tag) : "";
  return pgn::is_placeholder(value) ? "?" : text::shortened(value, 60);
}

}  // namespace

std::string describe_game(record::Record& record) {
  std::string words = record.index() ? "game " + std::to_string(*record.index())
                                     : "game at byte " + std::to_string(record.byte_offset());
  const std::string white = short_value(record, pgn::TagName::white);
  const std::string black = short_value(record, pgn::TagName::black);
  if (white != "?" || black != "?") words.append(", ").append(white).append(" – ").append(black);
  if (const std::string event = short_value(record, pgn::TagName::event); event != "?")
    words.append(", ").append(event);
  return words;
}

void write_diagnostic(text::Buffer& out, const replay::Finding& finding, record::Record& record,
                      const Style& style) {
  const pgn::Game& game = record.game();
  std::string context = describe_game(record);
  if (finding.about_move && finding.position) {
    context.append(", at ").append(chess::move_label(finding.position->plies_since_move_one())).append(" ");
    context += text::shortened(game.source.substr(finding.span.offset, finding.span.length), 20);
  }
  write_diagnostic(out, finding,
                   {record.source(), record.place_of(finding.span.offset), game.text(), game.begin, context},
                   style);
}

}  // namespace pgnkit::report
