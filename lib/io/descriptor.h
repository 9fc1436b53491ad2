// Owns a file descriptor.
#pragma once

#include <unistd.h>

#include <utility>

namespace pgnkit::io {

class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a system call, which is negative if that failed.
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int get() const { return number_; }

  /// False, with `errno` set, when a delayed write failed.
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_ = -1;
};

}  // namespace pgnkit::io
