// A tool's options, each declared once with its help and its effect.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pgnkit::tools {

/// The same for every tool.
enum ExitCode : std::uint8_t { done = 0, found_errors = 1, could_not_work = 2 };

struct UsageError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

struct Example {
  std::string_view command;
  std::string_view purpose;
};

struct Manual {
  std::string_view name;
  std::string_view summary;   ///< one line, without a full stop
  std::string_view operands;  ///< "[FILE|DIRECTORY|-]..."
  std::string_view description;
  std::vector<Example> examples;
  std::string_view exit_codes;
};

struct Option {
  std::string_view group;
  std::string_view name;
  char letter;                  ///< or 0
  std::string_view value_name;  ///< empty for a flag
  std::string help;
  std::vector<std::string_view> choices;
  /// Called for each use, in order. A std::invalid_argument from it is reported with the option's name.
  std::function<void(const std::string&)> apply;
};

class CommandLine {
 public:
  /// Thrown by an option that has answered the user, such as --help.
  struct Answered {};

  CommandLine(Manual manual, int argc, const char* const* argv)
      : manual_(std::move(manual)), argc_(argc), argv_(argv) {}

  // `names` is "output" or "output,o".

  /// The heading of the options that follow.
  void group(std::string_view title) { group_ = title; }
  void flag(std::string_view names, std::string help, bool& target);
  void action(std::string_view names, std::string help, std::function<void()> apply);
  void option(std::string_view names, std::string_view value_name, std::string help,
              std::function<void(const std::string&)> apply);
  void option(std::string_view names, std::string_view value_name, std::string help, std::string& target);
  /// A list with commas between; `apply` gets each item.
  void list(std::string_view names, std::string_view value_name, std::string help,
            std::function<void(std::string_view)> apply);

  /// `Target` is an integer or an optional one.
  template <typename Target>
  void number(std::string_view names, std::string_view value_name, std::string help, Target& target,
              std::uint64_t least, std::uint64_t most) {
    option(names, value_name, std::move(help),
           [&target, least, most](const std::string& text) { target = parse_number(text, least, most); });
  }

  template <typename Value, typename Target>
  void choice(std::string_view names, std::string_view value_name, std::string help, Target& target,
              const std::vector<std::pair<std::string_view, Value>>& choices) {
    std::vector<std::string_view> words;
    words.reserve(choices.size());
    for (const auto& entry : choices) words.push_back(entry.first);
    option(names, value_name, std::move(help), [&target, choices, words](const std::string& word) {
      target = choices[index_of_choice(word, words)].second;
    });
    options_.back().choices = std::move(words);
  }

  /// Takes an option out of the help, the manual and the completions. It is still read.
  void unlist(std::string_view name);
  /// Reads `other`, which is not listed, as the option `name`.
  void alias(std::string_view other, std::string_view name);

  /// Applies the options, and returns the operands. Adds --help, --version and --generate.
  std::vector<std::string> parse();

  /// After `parse`.
  bool was_given(std::string_view name) const { return std::ranges::find(given_, name) != given_.end(); }

  const Manual& manual() const { return manual_; }
  const std::vector<Option>& options() const { return options_; }

  static std::uint64_t parse_number(std::string_view text, std::uint64_t least, std::uint64_t most);
  static std::size_t index_of_choice(std::string_view word, const std::vector<std::string_view>& words);

 private:
  Manual manual_;
  int argc_;
  const char* const* argv_;
  std::string_view group_ = "Options";
  std::vector<Option> options_;
  std::vector<Option> unlisted_;
  std::vector<std::string> given_;
};

/// Writes to stdout at once, and throws if that fails.
void print(std::string_view text);

/// A tool's `main`: turns any exception into a message and an exit code.
int run_tool(const Manual& manual, ExitCode (*body)(CommandLine&), int argc, const char* const* argv);

}  // namespace pgnkit::tools
