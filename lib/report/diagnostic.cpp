#include "report/diagnostic.h"

#include <algorithm>
#include <string>

#include "chess/fen.h"
#include "chess/wording.h"
#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::report {
namespace {

// In bytes. A longer line is cut to a window around the fault.
constexpr std::size_t window = 88;
constexpr std::size_t least_lead = 50;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

void write_excerpt(text::Buffer& out, const replay::Finding& finding, const Whereabouts& where,
                   const Palette& palette, std::string_view color) {
  const std::string_view text = where.text;
  const std::size_t at = std::min(finding.span.offset - where.text_offset, text.size());
  const std::size_t near = at - std::min(at, window);
  const std::string_view nearby = text.substr(near, at - near + window + 1);
  const std::size_t line_begin = near + text::line_start(nearby, at - near);
  const std::size_t line_end = near + text::line_end(nearby, at - near);

  std::size_t begin = line_begin;
  if (line_end - line_begin > window)
    begin = std::max(begin, std::min(at - std::min(at, least_lead), line_end - window));
  std::size_t end = std::min(line_end, begin + window);
  while (begin > line_begin && begin < at && continues_character(text[begin])) ++begin;
  while (end < line_end && end > at && continues_character(text[end])) --end;
  const bool cut_before = begin > 0 && !text::is_line_end(text[begin - 1]);
  const bool cut_after = end < text.size() && !text::is_line_end(text[end]);

  const std::string_view lead = text.substr(begin, at - begin);
  const std::string_view marked = text.substr(at, std::min<std::size_t>(finding.span.length, end - at));
  const std::string number = where.place.known_line() ? std::to_string(where.place.line) : "";
  out << "  " << palette.cyan << number << " | " << palette.plain << (cut_before ? "..." : "")
      << text::printable(text.substr(begin, end - begin)) << (cut_after ? "..." : "") << '\n';
  out << "  " << palette.cyan << std::string(number.size(), ' ') << " | " << palette.plain
      << std::string(text::display_width(lead) + (cut_before ? 3 : 0), ' ') << color
      << std::string(std::max<std::size_t>(text::display_width(marked), 1), '^');
  if (!finding.remedy.empty()) out << ' ' << text::printable(finding.remedy);
  out << palette.plain << '\n';
}

}  // namespace

void write_location(text::Buffer& out, std::string_view source, text::Place place, const Palette& palette) {
  out << palette.bold << text::printable(source);
  if (place.byte_offset) {
    out << ": byte " << *place.byte_offset;
  } else {
    out << ':' << place.line << ':' << place.column;
  }
  out << ": " << palette.plain;
}

void write_diagnostic(text::Buffer& out, const replay::Finding& finding, const Whereabouts& where,
                      const Style& style) {
  const Palette& palette = style.palette;
  const std::string_view color = finding.severity == replay::Severity::error ? palette.red : palette.yellow;
  write_location(out, where.source, where.place, palette);
  out << color << name(finding.severity) << '[' << finding.code->name << (finding.reason.empty() ? "" : "/")
      << finding.reason << "]: " << palette.plain << palette.bold << text::printable(finding.message)
      << palette.plain << '\n';
  if (!where.context.empty()) out << "  " << text::printable(where.context) << '\n';
  write_excerpt(out, finding, where, palette, color);
  if (style.board && finding.position) {
    out << '\n'
        << chess::diagram(finding.position->board(), "    ") << "    " << chess::to_fen(*finding.position)
        << '\n';
  }
  out << '\n';
}

}  // namespace pgnkit::report
