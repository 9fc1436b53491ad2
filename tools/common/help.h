// What --help prints.
#pragma once

#include <string>

#include "common/command_line.h"

namespace pgnkit::tools {

std::string help_text(const CommandLine& command);

/// "-o, --output FILE".
std::string synopsis_of(const Option& option);
/// Its help, with its choices.
std::string description_of(const Option& option);

}  // namespace pgnkit::tools
