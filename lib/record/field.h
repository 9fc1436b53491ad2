// A named, typed value of a game, a move or a finding. Each field is defined once, and every format,
// filter and statistic reads that definition.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "pgn/tag_values.h"
#include "text/buffer.h"
#include "text/decimal.h"
#include "text/json.h"

namespace pgnkit::record {

enum class Type : std::uint8_t {
  boolean,
  integer,
  number,
  text,
  date,
  nested,  ///< a list or an object, whose value is its JSON
};
std::string_view name(Type type);

/// The alternatives follow `Type`, after the one for a missing value. A date is whole. A text is in
/// UTF-8, and lasts as long as its subject's game.
using Value =
    std::variant<std::monostate, bool, std::int64_t, text::Thousandths, std::string_view, pgn::Date>;

inline bool is_missing(const Value& value) { return value.index() == 0; }

/// What it takes to know a field, from the least to the most.
enum class Needs : std::uint8_t {
  tags,
  replay,
  notation,  ///< the comments, and `replay::Options::spell`
};

template <typename Subject>
struct Field {
  std::string_view name;
  Type type;
  Needs needs;
  std::string_view description;
  Value (*get)(Subject&);
};

template <typename Subject>
using FieldList = std::vector<const Field<Subject>*>;

template <typename Subject>
const Field<Subject>* find_field(std::span<const Field<Subject>> table, std::string_view name) {
  for (const Field<Subject>& field : table) {
    if (field.name == name) return &field;
  }
  return nullptr;
}

template <typename Subject>
Needs needs_of(const FieldList<Subject>& fields) {
  Needs most = Needs::tags;
  for (const Field<Subject>* field : fields) most = std::max(most, field->needs);
  return most;
}

/// As it stands in a table or a message: nothing, true, 12, 0.5, 2024-03-09, or the text itself.
void write_plain(text::Buffer& out, const Value& value);
/// Not for nested values, which are JSON already.
inline void write_json(text::Buffer& out, const Value& value) {
  if (is_missing(value)) {
    out << "null";
  } else if (const auto* string = std::get_if<std::string_view>(&value)) {
    out << text::JsonString{*string};
  } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    out << *integer;
  } else if (std::holds_alternative<pgn::Date>(value)) {
    write_plain(out << '"', value);
    out << '"';
  } else {
    write_plain(out, value);
  }
}

// Conveniences for the tables.

template <typename Integer>
Value integer_or_missing(std::optional<Integer> number) {
  return number ? Value{static_cast<std::int64_t>(*number)} : Value{};
}
inline Value number_or_missing(std::optional<std::int64_t> thousandths) {
  return thousandths ? Value{text::Thousandths{*thousandths}} : Value{};
}
inline Value text_or_missing(std::string_view text) { return !text.empty() ? Value{text} : Value{}; }

}  // namespace pgnkit::record
