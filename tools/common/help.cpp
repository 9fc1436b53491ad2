#include "common/help.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace pgnkit::tools {
namespace {

constexpr std::size_t width = 80;
constexpr std::size_t help_column = 28;

/// Fills lines, the first of which already has `indent` characters.
std::string wrapped(std::string_view text, std::size_t indent) {
  std::string lines;
  for (;;) {
    const std::size_t space =
        text.size() > width - indent ? text.rfind(' ', width - indent) : std::string_view::npos;
    const std::size_t end = std::min(space, text.find('\n'));
    lines.append(text.substr(0, end)).append("\n");
    if (end == std::string_view::npos) return lines;
    lines.append(indent, ' ');
    text.remove_prefix(end + 1);
  }
}

}  // namespace

std::string synopsis_of(const Option& option) {
  return fmt::format("{}--{}{}{}", option.letter != 0 ? fmt::format("-{}, ", option.letter) : "", option.name,
                     option.value_name.empty() ? "" : " ", option.value_name);
}

std::string description_of(const Option& option) {
  return option.choices.empty() ? option.help
                                : fmt::format("{} [{}]", option.help, fmt::join(option.choices, ", "));
}

std::string help_text(const CommandLine& command) {
  const Manual& manual = command.manual();
  std::string text = fmt::format("{}: {}\n\nUsage: {} [OPTION]... {}\n\n{}", manual.name, manual.summary,
                                 manual.name, manual.operands, wrapped(manual.description, 0));
  text += "\nExamples:\n";
  for (const Example& example : manual.examples)
    text += fmt::format("  {}\n      {}", example.command, wrapped(example.purpose, 6));

  std::string_view group;
  for (const Option& option : command.options()) {
    if (std::exchange(group, option.group) != option.group) text += fmt::format("\n{}:\n", group);
    std::string synopsis = (option.letter != 0 ? "  " : "      ") + synopsis_of(option);
    if (synopsis.size() + 2 > help_column) text += std::exchange(synopsis, "") + "\n";
    text += fmt::format("{:<{}}{}", synopsis, help_column, wrapped(description_of(option), help_column));
  }
  return text + "\nExit status:\n  " + wrapped(manual.exit_codes, 2);
}

}  // namespace pgnkit::tools
