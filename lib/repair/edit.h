// A repair is a set of edits to spans of a game's bytes. Everything else stays as it is.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.h"

namespace pgnkit::repair {

enum class Kind : std::uint8_t { mark, number, spelling, result, tag, quoting, encoding, ambiguity, guess };

inline constexpr std::array<std::string_view, 9> kind_names{
    "mark", "number", "spelling", "result", "tag", "quoting", "encoding", "ambiguity", "guess"};

constexpr std::string_view name(Kind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

class Kinds {
 public:
  /// All but guesses.
  static Kinds certain() { return Kinds{~(1ULL << static_cast<unsigned>(Kind::guess))}; }
  Kinds() = default;

  bool has(Kind kind) const { return bits_[static_cast<std::size_t>(kind)]; }
  void set(Kind kind, bool wanted) { bits_[static_cast<std::size_t>(kind)] = wanted; }

 private:
  explicit Kinds(unsigned long long bits) : bits_(bits) {}

  std::bitset<kind_names.size()> bits_;
};

/// Offsets are in the text that the game was read from.
struct Edit {
  Kind kind;
  std::uint32_t offset;
  std::uint32_t length;
  std::string text;

  std::uint32_t end() const { return offset + length; }
};

/// Calls `keep` with each stretch of `source` from `begin` on that stays, and `replace` with the old and
/// new text of each edit between them.
template <typename Keep, typename Replace>
void walk_edits(std::string_view source, std::size_t begin, std::span<const Edit> edits, Keep keep,
                Replace replace) {
  for (const Edit& edit : edits) {
    keep(source.substr(begin, edit.offset - begin));
    replace(source.substr(edit.offset, edit.length), std::string_view{edit.text});
    begin = edit.end();
  }
  keep(source.substr(begin));
}

/// The edits to one game, while they are being gathered.
class Draft {
 public:
  Draft(const pgn::Game& game, Kinds kinds) : game_(game), kinds_(kinds) {}

  const pgn::Game& game() const { return game_; }
  bool wants(Kind kind) const { return kinds_.has(kind); }
  void forgo(Kind kind) { kinds_.set(kind, false); }

  // An edit of a kind that is not wanted, or one that changes nothing, is left out.
  void replace(Kind kind, std::size_t begin, std::size_t end, std::string text);
  void insert(Kind kind, std::size_t at, std::string text) { replace(kind, at, at, std::move(text)); }
  /// Adds a space if the word would run into the next.
  void respell(Kind kind, const pgn::Token& token, std::string word);
  /// Leaves the neighbours apart, and no two spaces.
  void remove(Kind kind, std::size_t begin, std::size_t end);

  /// Whether white space, an opening parenthesis or the game's start is just before this offset.
  bool follows_gap(std::size_t at) const;
  /// The one that the game uses.
  std::string line_end() const;

  /// In the order of the text. Of edits that overlap, the one that starts or was made first stands.
  std::vector<Edit> finish();

 private:
  const pgn::Game& game_;
  Kinds kinds_;
  std::vector<Edit> edits_;
};

}  // namespace pgnkit::repair
