#include "positions/prospects.h"

#include "positions/move_text.h"

namespace pgnkit::positions {

using winnable::Answer;

std::string describe(const winnable::Verdict& verdict, chess::Color side) {
  const std::string player{chess::player_name(side)};
  if (verdict.answer == Answer::undecided) return player + " is undecided";
  if (verdict.answer == Answer::no) return player + " cannot mate";
  return player + (verdict.line.empty() ? " has mated" : " can mate");
}

void write_json_members(text::Buffer& out, const Prospects& prospects, const chess::Position& position) {
  const auto by_side = [&](std::string_view key, auto write) {
    out << '"' << key << R"(":{"white":)";
    write(prospects[chess::white]);
    out << R"(,"black":)";
    write(prospects[chess::black]);
    out << '}';
  };
  by_side("can_mate", [&](const winnable::Verdict& verdict) {
    out << (verdict.answer == Answer::yes ? "true" : verdict.answer == Answer::no ? "false" : "null");
  });
  out << ',';
  by_side("mating_line", [&](const winnable::Verdict& verdict) {
    if (verdict.answer == Answer::yes) {
      write_json_list(out, to_sans(position, verdict.line, Series::line));
    } else {
      out << "null";
    }
  });
}

}  // namespace pgnkit::positions
