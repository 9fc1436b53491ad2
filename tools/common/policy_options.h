// --allow and --deny, for games and for positions.
#pragma once

#include <string_view>

#include "common/command_line.h"
#include "replay/policy.h"

namespace pgnkit::tools {

inline void add_policy_options(CommandLine& command, replay::Policy& policy) {
  command.list("allow", "CODE,...",
               "ignore these findings; each is a code, a code/reason, or 'warnings' for all",
               [&policy](std::string_view pattern) { policy.allow(pattern); });
  command.list("deny", "CODE,...", "treat these findings as errors",
               [&policy](std::string_view pattern) { policy.deny(pattern); });
}

}  // namespace pgnkit::tools
