#include "stats/key.h"

#include <cstdint>
#include <cstring>

namespace pgnkit::stats {
namespace {

enum Marker : char { boolean, integer, number, string, date, missing };

// The NUL sorts a text before its extensions, and no UTF-8 holds the other byte.
constexpr std::string_view text_end{"\0\xFF", 2};
constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

void append_integer(text::Buffer& key, Marker marker, std::int64_t value) {
  const std::uint64_t highest_first = __builtin_bswap64(static_cast<std::uint64_t>(value) ^ sign_bit);
  char* const out = key.room(1 + sizeof highest_first);
  *out = marker;
  std::memcpy(out + 1, &highest_first, sizeof highest_first);
  key.advance_to(out + 1 + sizeof highest_first);
}

}  // namespace

void append_to_key(text::Buffer& key, const record::Value& value) {
  struct {
    text::Buffer& key;
    void operator()(std::monostate /*missing*/) const { key << static_cast<char>(missing); }
    void operator()(bool truth) const { append_integer(key, boolean, truth); }
    void operator()(std::int64_t whole) const { append_integer(key, integer, whole); }
    void operator()(text::Thousandths amount) const { append_integer(key, number, amount.count); }
    void operator()(std::string_view words) const { key << static_cast<char>(string) << words << text_end; }
    void operator()(pgn::Date day) const {
      append_integer(key, date, (day.year * 100 + day.month) * 100 + day.day);
    }
  } const writer{key};
  std::visit(writer, value);
}

record::Value take_from_key(std::string_view& key) {
  const char marker = key.front();
  key.remove_prefix(1);
  if (marker == missing) return {};
  if (marker == string) {
    const std::string_view words = key.substr(0, key.find(text_end.back()) - 1);
    key.remove_prefix(words.size() + text_end.size());
    return words;
  }
  std::uint64_t highest_first = 0;
  key.copy(reinterpret_cast<char*>(&highest_first), sizeof highest_first);
  const auto whole = static_cast<std::int64_t>(__builtin_bswap64(highest_first) ^ sign_bit);
  key.remove_prefix(sizeof whole);
  if (marker == boolean) return whole != 0;
  if (marker == number) return text::Thousandths{whole};
  if (marker == integer) return whole;
  const auto digits = static_cast<int>(whole);
  return pgn::Date{digits / 10000, digits / 100 % 100, digits % 100};
}

}  // namespace pgnkit::stats
