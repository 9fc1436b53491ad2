// The exception for work that cannot go on: a failed write, a refused output, an unknown encoding.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace pgnkit::io {

/// What an `errno` value means: "No such file or directory".
inline std::string describe_errno(int code) { return std::generic_category().message(code); }

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
  Error(std::string_view file, std::string_view cause)
      : std::runtime_error(std::string(file).append(": ").append(cause)) {}
};

/// One input cannot be read. The message is the cause alone, and the other inputs go on.
struct ReadFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace pgnkit::io
