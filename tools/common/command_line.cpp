#include "common/command_line.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <new>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <fmt/core.h>

#include "common/generate.h"
#include "common/help.h"
#include "io/output.h"
#include "text/encoding.h"
#include "text/names.h"

namespace pgnkit::tools {
namespace {

namespace po = boost::program_options;

std::vector<po::option> tokenise(const std::vector<Option>& options, const std::vector<Option>& listed,
                                 int argc, const char* const* argv) {
  po::options_description description;
  for (const Option& option : options) {
    const std::string names =
        option.letter != 0 ? fmt::format("{},{}", option.name, option.letter) : std::string(option.name);
    if (option.value_name.empty()) {
      description.add_options()(names.c_str(), "");
    } else {
      description.add_options()(names.c_str(), po::value<std::string>());
    }
  }
  // An abbreviation that works today would break when an option is added.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(argc, argv).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string given = error.get_option_name();
    const std::string bare =
        given.substr(0, given.find('=')).substr(std::min(given.find_first_not_of('-'), given.size()));
    const std::string_view nearest = bare.size() > 1 ? text::nearest_name(bare, text::names_of(listed)) : "";
    throw UsageError(fmt::format("there is no option '{}'{}", given,
                                 nearest.empty() ? "" : fmt::format("; did you mean '--{}'?", nearest)));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

void CommandLine::option(std::string_view names, std::string_view value_name, std::string help,
                         std::function<void(const std::string&)> apply) {
  const std::size_t comma = names.find(',');
  const char letter = comma != std::string_view::npos ? names.back() : '\0';
  options_.push_back(
      {group_, names.substr(0, comma), letter, value_name, std::move(help), {}, std::move(apply)});
}

void CommandLine::option(std::string_view names, std::string_view value_name, std::string help,
                         std::string& target) {
  option(names, value_name, std::move(help), [&target](const std::string& value) { target = value; });
}

void CommandLine::action(std::string_view names, std::string help, std::function<void()> apply) {
  option(names, {}, std::move(help), [apply = std::move(apply)](const std::string& /*none*/) { apply(); });
}

void CommandLine::flag(std::string_view names, std::string help, bool& target) {
  action(names, std::move(help), [&target] { target = true; });
}

void CommandLine::list(std::string_view names, std::string_view value_name, std::string help,
                       std::function<void(std::string_view)> apply) {
  option(names, value_name, std::move(help), [apply = std::move(apply)](const std::string& items) {
    const std::vector<std::string_view> split = text::split_list(items);
    if (split.empty()) throw std::invalid_argument("the list is empty");
    for (const std::string_view item : split) apply(item);
  });
}

void CommandLine::unlist(std::string_view name) {
  const auto option = std::ranges::find(options_, name, &Option::name);
  unlisted_.push_back(std::move(*option));
  options_.erase(option);
}

void CommandLine::alias(std::string_view other, std::string_view name) {
  Option& twin = unlisted_.emplace_back(*std::ranges::find(options_, name, &Option::name));
  twin.name = other;
  twin.letter = 0;
  twin.apply = [this, name, apply = twin.apply](const std::string& value) {
    given_.emplace_back(name);
    apply(value);
  };
}

std::uint64_t CommandLine::parse_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && end == text.data() + text.size() && number >= least && number <= most)
    return number;
  throw std::invalid_argument(fmt::format("'{}' is not a whole number from {}{}", text, least,
                                          most < UINT32_MAX ? fmt::format(" to {}", most) : " up"));
}

std::size_t CommandLine::index_of_choice(std::string_view word, const std::vector<std::string_view>& words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) throw text::unknown_name("choice", word, words);
  return found - words.begin();
}

std::vector<std::string> CommandLine::parse() {
  const auto answer = [](const std::string& text) {
    print(text);
    throw Answered{};
  };
  group("Information");
  action("help,h", "show this help", [&] { answer(help_text(*this)); });
  action("version", "show the version",
         [&] { answer(fmt::format("{} (pgnkit) {}\n", manual_.name, PGNKIT_VERSION)); });

  const std::vector<std::string_view> kinds{"man", "bash", "zsh", "fish"};
  option("generate", "KIND", "write the manual page, or completions for a shell",
         [&](const std::string& kind) {
           constexpr std::array writers{manual_page, bash_completion, zsh_completion, fish_completion};
           answer(writers[index_of_choice(kind, kinds)](*this));
         });
  options_.back().choices = kinds;

  std::vector<Option> known = options_;
  known.insert(known.end(), unlisted_.begin(), unlisted_.end());
  std::vector<std::string> operands;
  for (const po::option& given : tokenise(known, options_, argc_, argv_)) {
    if (given.position_key >= 0) {
      operands.push_back(given.value.front());
      continue;
    }
    given_.push_back(given.string_key);
    try {
      std::ranges::find(known, given.string_key, &Option::name)
          ->apply(given.value.empty() ? "" : given.value.front());
    } catch (const std::invalid_argument& error) {
      throw UsageError(fmt::format("--{}: {}", given.string_key, error.what()));
    }
  }
  return operands;
}

void print(std::string_view text) {
  io::Output output("-", {});
  output.write(text);
  output.commit();
}

int run_tool(const Manual& manual, ExitCode (*body)(CommandLine&), int argc, const char* const* argv) {
  std::string message;
  try {
    CommandLine command(manual, argc, argv);
    return body(command);
  } catch (const CommandLine::Answered&) {
    return done;
  } catch (const UsageError& error) {
    // It may have several lines, and it holds only what the user typed.
    message = fmt::format("{}\nTry '{} --help'.", error.what(), manual.name);
  } catch (const std::bad_alloc&) {
    message = "out of memory";
  } catch (const std::exception& error) {
    message = text::printable(error.what());
  }
  std::fputs(fmt::format("{}: {}\n", manual.name, message).c_str(), stderr);
  return could_not_work;
}

}  // namespace pgnkit::tools
