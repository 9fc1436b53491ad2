// The spellings of players' names that count as one.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace pgnkit::stats {

class Aliases {
 public:
  /// A line for each player: the name to show, then its other spellings, with "=" or tabs between.
  /// Throws std::invalid_argument, as `add` does.
  void read(std::string_view text);
  /// Throws std::invalid_argument if either name belongs to another player already.
  void add(std::string_view name, std::string_view spelling);

  std::string_view name_for(std::string_view spelling) const {
    if (names_.empty()) return spelling;
    const auto found = names_.find(spelling);
    return found != names_.end() ? found->second : spelling;
  }

  /// Equal for equal aliases in any order, and 0 for none.
  std::uint64_t digest() const { return digest_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, std::string, Hash, std::equal_to<>> names_;
  std::uint64_t digest_ = 0;
};

}  // namespace pgnkit::stats
