// What a file's name says: its format, its compression, and whether a search should pick it up.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/container.h"

namespace pgnkit::io {

/// What directories and archives are searched for, unless a job reads another format.
inline std::vector<std::string> pgn_extensions() { return {".pgn"}; }

/// The compression that the last extension asks for, in any case.
[[nodiscard]] Container compression_of(std::string_view path);

/// The lower-case extension under any compression suffix: ".json" for "a.JSON.zst". May be empty.
[[nodiscard]] std::string format_extension(std::string_view path);

[[nodiscard]] bool names_archive(std::string_view path);

/// Whether a search of a directory or an archive reads this file. `extensions` are in lower case.
[[nodiscard]] bool is_wanted(std::string_view path, std::span<const std::string> extensions);

/// The cause given for a search that found nothing: "the directory holds no .fen or .epd file".
[[nodiscard]] std::string nothing_wanted(std::string_view place, std::span<const std::string> extensions);

}  // namespace pgnkit::io
