#include "positions/line_report.h"

#include <algorithm>
#include <utility>

#include "record/json.h"
#include "text/ascii.h"
#include "text/encoding.h"
#include "text/json.h"

namespace pgnkit::positions {
namespace {

/// Editors show no byte order mark, and count no column for it.
std::size_t hidden_bytes(std::string_view line, const replay::Finding& finding) {
  return line.starts_with(text::byte_order_mark) && finding.span.offset > 0 ? text::byte_order_mark.size()
                                                                            : 0;
}

text::Place place_of(const replay::Finding& finding, std::string_view line, Origin origin) {
  const std::string_view before = line.substr(0, finding.span.offset).substr(hidden_bytes(line, finding));
  return {origin.line, text::count_characters(before) + 1};
}

/// An operand's text: a string loses its quotes and escapes.
std::string value_of(std::string_view operand) {
  if (!operand.starts_with('"')) return std::string(operand);
  std::string value;
  for (std::size_t at = 1; at + 1 < operand.size(); ++at) {
    if (operand[at] == '\\' && (operand[at + 1] == '"' || operand[at + 1] == '\\')) ++at;
    value += operand[at];
  }
  return value;
}

void write_operations(text::Buffer& out, const std::vector<chess::Operation>& operations) {
  std::string_view separator = R"(,"operations":[)";
  for (chess::Operation operation : operations) {
    out << std::exchange(separator, ",") << R"({"opcode":")" << operation.opcode << R"(","operands":)";
    std::vector<std::string> values;
    while (!operation.operands.empty()) values.push_back(value_of(chess::take_operand(operation.operands)));
    write_json_list(out, values);
    out << '}';
  }
  out << ']';
}

}  // namespace

void write_diagnostic(text::Buffer& out, const replay::Finding& finding, std::string_view line, Origin origin,
                      const report::Style& style) {
  const std::size_t hidden = hidden_bytes(line, finding);
  report::write_diagnostic(
      out, finding, {origin.source, place_of(finding, line, origin), line.substr(hidden), hidden, {}}, style);
}

void write_json_members(text::Buffer& out, const Line& line, Origin origin) {
  out << R"("source":)" << text::JsonString{origin.source} << R"(,"line":)" << origin.line << R"(,"fen":)";
  if (line.too_long()) {
    out << "null";
  } else {
    out << text::JsonString{line.fen()};
  }
  out << R"(,"valid":)" << (line.valid() ? "true" : "false") << R"(,"findings":[)";
  std::string_view separator;
  for (const replay::Finding& finding : line.findings()) {
    record::write_finding(out << std::exchange(separator, ","),
                          {finding, place_of(finding, line.text(), origin), line.text()});
  }
  out << ']';
  if (!line.epd().operations.empty()) write_operations(out, line.epd().operations);
}

void write_prospects(text::Buffer& out, const Prospects& prospects, const chess::Position& position,
                     Origin origin, const report::Palette& palette) {
  report::write_location(out, origin.source, {origin.line, 1}, palette);
  if (is_dead(prospects)) {
    out << "dead position: neither side can mate\n";
    return;
  }
  out << describe(prospects[chess::white], chess::white) << ", "
      << describe(prospects[chess::black], chess::black) << '\n';
  for (const chess::Color side : {chess::white, chess::black}) {
    if (!prospects[side].line.empty())
      out << "  " << chess::player_name(side) << ": " << numbered(position, prospects[side].line) << '\n';
  }
}

}  // namespace pgnkit::positions
