#include "python/array.h"

#include <chrono>
#include <limits>
#include <utility>

#include "batch/chunk.h"

namespace pgnkit::python {
namespace {

using record::Type;

/// All that an exported array points to.
struct Storage {
  std::vector<std::uint8_t> present, truths;
  text::Buffer offsets, data;
  std::vector<Array> children;
  Array dictionary;
  std::vector<const void*> buffers;
  std::vector<ArrowArray*> child_pointers;
};

Array share(std::unique_ptr<Storage> storage, std::size_t length, std::size_t null_count) {
  for (const Array& child : storage->children) storage->child_pointers.push_back(child.get());
  Array array(new ArrowArray{.length = static_cast<std::int64_t>(length),
                             .null_count = static_cast<std::int64_t>(null_count),
                             .n_buffers = std::ssize(storage->buffers),
                             .n_children = std::ssize(storage->children),
                             .buffers = storage->buffers.data(),
                             .children = storage->child_pointers.data(),
                             .dictionary = storage->dictionary.get()});
  array->private_data = storage.release();
  array->release = [](ArrowArray* self) {
    delete static_cast<Storage*>(self->private_data);
    self->release = nullptr;
  };
  return array;
}

void clear_bit(std::vector<std::uint8_t>& bitmap, std::size_t index) {
  if (bitmap.size() <= index / 8) bitmap.resize(index / 8 + 64, 0xFF);
  bitmap[index / 8] &= ~(1U << index % 8);
}

const void* hand_over(std::vector<std::uint8_t>& bitmap, std::vector<std::uint8_t>& to, std::size_t length) {
  to = std::exchange(bitmap, {});
  to.resize(length / 8 + 1, 0xFF);
  return to.data();
}

const void* hand_over(text::Buffer& buffer, text::Buffer& to) {
  to = std::exchange(buffer, {});
  buffer.room(to.size() + to.size() / 8);
  return to.view().data();
}

std::int32_t days_since_1970(pgn::Date date) {
  const std::chrono::sys_days day = std::chrono::year(date.year) / date.month / date.day;
  return static_cast<std::int32_t>(day.time_since_epoch().count());
}

void check_offset(std::size_t offset) {
  if (offset > std::numeric_limits<std::int32_t>::max()) [[unlikely]]
    throw batch::Refusal("one column of a few games passes 2 GiB; leave out the long texts");
}

}  // namespace

void ArrayDeleter::operator()(ArrowArray* array) const {
  if (array->release != nullptr) array->release(array);
  delete array;
}

Array batch_of(std::int64_t rows, std::vector<Array> columns) {
  auto storage = std::make_unique<Storage>();
  storage->children = std::move(columns);
  storage->buffers = {nullptr};
  return share(std::move(storage), rows, 0);
}

ArrayBuilder::ArrayBuilder(Type type) : type_(type == Type::nested ? Type::text : type) {
  put<std::int32_t>(offsets_, 0);
}

ArrayBuilder ArrayBuilder::list_of(Type type) {
  ArrayBuilder list(type);
  list.items_ = std::make_unique<ArrayBuilder>(type);
  return list;
}

ArrayBuilder ArrayBuilder::list_of_codes() {
  ArrayBuilder list = list_of(Type::integer);
  list.items_->dictionary_ = std::make_unique<ArrayBuilder>(Type::text);
  return list;
}

void ArrayBuilder::end_at(std::size_t offset) {
  check_offset(offset);
  put(offsets_, static_cast<std::int32_t>(offset));
  ++length_;
}

void ArrayBuilder::add(const record::Value& value) {
  if (record::is_missing(value)) return add_null();
  switch (type_) {
    case Type::boolean:
      if (!std::get<bool>(value)) clear_bit(truths_, length_);
      break;
    case Type::integer: put(data_, std::get<std::int64_t>(value)); break;
    case Type::number:
      put(data_, static_cast<double>(std::get<text::Thousandths>(value).count) / 1000);
      break;
    case Type::date: put(data_, days_since_1970(std::get<pgn::Date>(value))); break;
    default: return end_at((data_ << std::get<std::string_view>(value)).size());
  }
  ++length_;
}

void ArrayBuilder::add_null() {
  clear_bit(present_, length_);
  ++null_count_;
  if (has_offsets()) return end_at(items_ ? items_->length_ : data_.size());
  if (type_ == Type::date) {
    put<std::int32_t>(data_, 0);
  } else if (type_ != Type::boolean) {
    put<std::int64_t>(data_, 0);
  }
  ++length_;
}

// Words are too short and uneven for a branch at each space, so every byte is written and then kept or not.
void ArrayBuilder::add_words(std::string_view line) {
  if (line.empty()) return;
  check_offset(data_.size() + line.size());
  auto size = static_cast<std::int32_t>(data_.size());
  char* const letters = data_.room(line.size()) - size;
  char* const ends = offsets_.room((line.size() + 1) * sizeof size);
  std::size_t words = 0;
  for (const char byte : line) {
    letters[size] = byte;
    std::memcpy(ends + words * sizeof size, &size, sizeof size);
    const int is_space = static_cast<int>(byte == ' ');
    words += is_space;
    size += 1 - is_space;
  }
  data_.advance_to(letters + size);
  offsets_.advance_to(ends + words * sizeof size);
  length_ += words;
  end_at(size);
}

Array ArrayBuilder::finish() {
  auto storage = std::make_unique<Storage>();
  std::vector<const void*>& buffers = storage->buffers;
  buffers.push_back(null_count_ != 0 ? hand_over(present_, storage->present, length_) : nullptr);
  if (has_offsets()) {
    buffers.push_back(hand_over(offsets_, storage->offsets));
    put<std::int32_t>(offsets_, 0);
  }
  if (dictionary_) storage->dictionary = dictionary_->finish();
  if (items_) {
    storage->children.push_back(items_->finish());
  } else {
    buffers.push_back(type_ == Type::boolean ? hand_over(truths_, storage->truths, length_)
                                             : hand_over(data_, storage->data));
  }
  return share(std::move(storage), std::exchange(length_, 0), std::exchange(null_count_, 0));
}

}  // namespace pgnkit::python
