// The options of every tool that reads games, with the same meaning in each.
#pragma once

#include "archive/archive.h"
#include "common/command_line.h"

namespace pgnkit::tools {

void add_pgn_options(CommandLine& command, archive::Reading& reading);

}  // namespace pgnkit::tools
