// Where pieces go.
#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "splice/joiner.h"
#include "splice/piece.h"

namespace pgnkit::splice {

class Destination {
 public:
  virtual ~Destination() = default;

  /// The piece's text must last until `flush`.
  virtual void put(const Piece& piece) = 0;
  virtual void flush() = 0;
};

/// One run of PGN text.
class Stream final : public Destination {
 public:
  using Write = std::function<void(std::string_view)>;

  explicit Stream(Write write) : write_(std::move(write)) {}

  void put(const Piece& piece) override {
    if (const std::string seam = joiner_.before(piece); !seam.empty()) {
      flush();
      write_(seam);
    }
    // Neighbours in memory leave in one write, which saves copying them.
    if (run_.data() + run_.size() != piece.text.data()) flush();
    run_ = run_.empty() ? piece.text : std::string_view{run_.data(), run_.size() + piece.text.size()};
  }

  void flush() override {
    if (!run_.empty()) write_(std::exchange(run_, {}));
  }

 private:
  Write write_;
  Joiner joiner_;
  std::string_view run_;
};

}  // namespace pgnkit::splice
