// Numbers for people and for files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "text/buffer.h"

namespace pgnkit::text {

/// `out << Thousandths{-1500}` writes "-1.5": exact, and as short as can be.
struct Thousandths {
  std::int64_t count;
};

inline constexpr std::size_t thousandths_room = integer_room + 5;

inline char* write_thousandths(char* out, Thousandths number) {
  if (number.count < 0) *out++ = '-';
  const auto size = static_cast<std::uint64_t>(number.count < 0 ? -number.count : number.count);
  out = write_integer(out, size / 1000);
  const auto fraction = static_cast<unsigned>(size % 1000);
  if (fraction == 0) return out;
  out[0] = '.';
  out[1] = static_cast<char>('0' + fraction / 100);
  out[2] = static_cast<char>('0' + fraction / 10 % 10);
  out[3] = static_cast<char>('0' + fraction % 10);
  return out + 2 + static_cast<int>(fraction % 100 != 0) + static_cast<int>(fraction % 10 != 0);
}

inline Buffer& operator<<(Buffer& out, Thousandths number) {
  out.advance_to(write_thousandths(out.room(thousandths_room), number));
  return out;
}

/// "1,234,567".
inline std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

/// "1 game", "1,200 games".
inline std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  return grouped(number).append(" ").append(number == 1 ? one : many);
}

}  // namespace pgnkit::text
