// A tool's manual page and shell completions, from the options that it declares.
#pragma once

#include <string>

#include "common/command_line.h"

namespace pgnkit::tools {

std::string manual_page(const CommandLine& command);
std::string bash_completion(const CommandLine& command);
std::string zsh_completion(const CommandLine& command);
std::string fish_completion(const CommandLine& command);

}  // namespace pgnkit::tools
