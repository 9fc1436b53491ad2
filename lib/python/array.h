// Values in Arrow's memory layout, so that pyarrow can take them without a copy.
// https://arrow.apache.org/docs/format/Columnar.html
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "record/field.h"
#include "text/buffer.h"

namespace pgnkit::python {

/// `ArrowArray` of the Arrow C data interface, which fixes these members and their order.
struct ArrowArray {
  std::int64_t length = 0;
  std::int64_t null_count = 0;
  std::int64_t offset = 0;
  std::int64_t n_buffers = 0;
  std::int64_t n_children = 0;
  const void** buffers = nullptr;
  ArrowArray** children = nullptr;
  ArrowArray* dictionary = nullptr;
  void (*release)(ArrowArray*) = nullptr;
  void* private_data = nullptr;
};

/// Frees the buffers, unless a consumer has moved them out and cleared `release`.
struct ArrayDeleter {
  void operator()(ArrowArray* array) const;
};
using Array = std::unique_ptr<ArrowArray, ArrayDeleter>;

/// A struct array, which is how a record batch travels.
Array batch_of(std::int64_t rows, std::vector<Array> columns);

/// Builds bool, int64, float64, string or date32 values, or lists of them. Nested values are strings.
class ArrayBuilder {
 public:
  explicit ArrayBuilder(record::Type type);
  static ArrayBuilder list_of(record::Type type);
  /// Lists of int64 codes, each the index of a string in the items' `dictionary`.
  static ArrayBuilder list_of_codes();

  /// Missing, or of the builder's type. Throws batch::Refusal past what 32-bit offsets can address.
  void add(const record::Value& value);
  void add_null();
  void add_integer(std::int64_t value) {
    put(data_, value);
    ++length_;
  }
  /// Adds each run of text between single spaces.
  void add_words(std::string_view line);

  /// Add a list's items here, then call `end_list`.
  ArrayBuilder& items() { return *items_; }
  void end_list() { end_at(items_->length_); }
  ArrayBuilder& dictionary() { return *dictionary_; }

  /// Leaves the builder empty, and ready for about as much again.
  Array finish();

 private:
  template <typename Number>
  static void put(text::Buffer& out, Number number) {
    char* const at = out.room(sizeof number);
    std::memcpy(at, &number, sizeof number);
    out.advance_to(at + sizeof number);
  }

  bool has_offsets() const { return items_ || type_ == record::Type::text; }
  void end_at(std::size_t offset);

  record::Type type_;
  std::size_t length_ = 0;
  std::size_t null_count_ = 0;
  // Both bitmaps grow only when a bit must be cleared, so that other values cost them nothing.
  std::vector<std::uint8_t> present_, truths_;
  text::Buffer offsets_, data_;
  std::unique_ptr<ArrayBuilder> items_, dictionary_;
};

}  // namespace pgnkit::python
