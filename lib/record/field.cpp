#include "record/field.h"

#include <array>

namespace pgnkit::record {

std::string_view name(Type type) {
  constexpr auto names =
      std::to_array<std::string_view>({"boolean", "integer", "number", "text", "date", "nested"});
  return names[static_cast<std::size_t>(type)];
}

void write_plain(text::Buffer& out, const Value& value) {
  struct {
    text::Buffer& out;
    void operator()(std::monostate /*missing*/) const {}
    void operator()(bool truth) const { out << (truth ? std::string_view{"true"} : "false"); }
    void operator()(std::int64_t integer) const { out << integer; }
    void operator()(text::Thousandths number) const { out << number; }
    void operator()(std::string_view text) const { out << text; }
    void operator()(pgn::Date date) const {
      char* at = out.room(std::string_view("2024-03-09").size());
      const auto two_digits = [&at](int number) {
        *at++ = static_cast<char>('0' + number / 10);
        *at++ = static_cast<char>('0' + number % 10);
      };
      two_digits(date.year / 100);
      two_digits(date.year % 100);
      *at++ = '-';
      two_digits(date.month);
      *at++ = '-';
      two_digits(date.day);
      out.advance_to(at);
    }
  } const writer{out};
  std::visit(writer, value);
}

}  // namespace pgnkit::record
