#include "common/generate.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/help.h"

namespace pgnkit::tools {
namespace {

std::string escaped(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> escapes) {
  std::string result;
  for (const char character : text) {
    const auto* const escape =
        std::ranges::find(escapes, character, &std::pair<char, std::string_view>::first);
    result += escape != escapes.end() ? escape->second : std::string_view{&character, 1};
  }
  return result;
}

/// The leading \& keeps a first dot from being a request.
std::string roff(std::string_view text) {
  return "\\&" +
         escaped(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'~', "\\(ti"}, {'\n', "\n.br\n\\&"}});
}

bool takes_path(const Option& option) {
  return option.value_name.starts_with("FILE") || option.value_name == "PATH";
}

std::vector<std::string> spellings_of(const Option& option) {
  std::vector<std::string> spellings{fmt::format("--{}", option.name)};
  if (option.letter != 0) spellings.push_back({'-', option.letter});
  return spellings;
}

}  // namespace

std::string manual_page(const CommandLine& command) {
  const Manual& manual = command.manual();
  std::string page = fmt::format(
      ".TH {0} 1 \"\" pgnkit\n.SH NAME\n{0} \\- {1}\n.SH SYNOPSIS\n.B {0}\n[OPTION]... {2}\n.SH "
      "DESCRIPTION\n{3}\n.SH OPTIONS\n",
      manual.name, roff(manual.summary), roff(manual.operands), roff(manual.description));
  std::string_view group;
  for (const Option& option : command.options()) {
    if (std::exchange(group, option.group) != option.group) page += fmt::format(".SS {}\n", group);
    page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(synopsis_of(option)), roff(description_of(option)));
  }
  page += ".SH EXAMPLES\n";
  for (const Example& example : manual.examples)
    page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(example.command), roff(example.purpose));
  return fmt::format("{}.SH EXIT STATUS\n{}\n", page, roff(manual.exit_codes));
}

std::string bash_completion(const CommandLine& command) {
  std::string cases;
  std::vector<std::string> all;
  for (const Option& option : command.options()) {
    const std::vector<std::string> spellings = spellings_of(option);
    all.push_back(spellings.front());
    if (option.choices.empty()) continue;
    cases +=
        fmt::format("    {}) words='{}' ;;\n", fmt::join(spellings, "|"), fmt::join(option.choices, " "));
  }
  return fmt::format(
      "_{0}() {{\n  local words=\n  [[ $2 == -* ]] && words='{1}'\n  case $3 in\n{2}  esac\n"
      "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\ncomplete -o default -F _{0} {0}\n",
      command.manual().name, fmt::join(all, " "), cases);
}

std::string zsh_completion(const CommandLine& command) {
  std::string script = fmt::format("#compdef {}\n_arguments -s \\\n", command.manual().name);
  for (const Option& option : command.options()) {
    const std::string help = escaped(option.help, {{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}});
    const std::string values =
        takes_path(option) ? "_files" : fmt::format("({})", fmt::join(option.choices, " "));
    for (const std::string& spelling : spellings_of(option)) {
      script += fmt::format("  '*{}[{}]{}' \\\n", spelling, help,
                            option.value_name.empty() ? "" : ":value:" + values);
    }
  }
  return script + "  '*:file:_files'\n";
}

std::string fish_completion(const CommandLine& command) {
  std::string script;
  for (const Option& option : command.options()) {
    script += fmt::format("complete -c {} -l {}", command.manual().name, option.name);
    if (option.letter != 0) script += fmt::format(" -s {}", option.letter);
    if (!option.value_name.empty())
      script += takes_path(option) ? " -r" : fmt::format(" -x -a '{}'", fmt::join(option.choices, " "));
    script += fmt::format(" -d '{}'\n", escaped(option.help, {{'\'', "\\'"}, {'\\', "\\\\"}}));
  }
  return script;
}

}  // namespace pgnkit::tools
