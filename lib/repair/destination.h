// Where a source's text goes once its edits are known.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "splice/joiner.h"

namespace pgnkit::repair {

using Write = std::function<void(std::string_view)>;

/// Gets every byte of each source, in order, as text that stays or that is replaced.
class Destination {
 public:
  virtual ~Destination() = default;

  virtual void begin_source(std::string_view name) = 0;
  /// Before each game, or text that is in none. The piece has the old text and the edges of the new.
  virtual void begin_piece(splice::Piece /*piece*/) {}
  virtual void keep(std::string_view text) = 0;
  virtual void replace(std::string_view old_text, std::string_view new_text) = 0;
  /// After the last source.
  virtual void finish() {}
};

/// The repaired sources one after another, kept apart as pgn-filter keeps them.
class JoinedText final : public Destination {
 public:
  explicit JoinedText(Write write) : write_(std::move(write)) {}

  void begin_source(std::string_view name) override;
  void begin_piece(splice::Piece piece) override;
  void keep(std::string_view text) override;
  void replace(std::string_view /*old_text*/, std::string_view new_text) override { keep(new_text); }

 private:
  Write write_;
  splice::Joiner joiner_;
  std::uint64_t source_ = 0;
  bool has_written_ = false;
  bool at_joint_ = false;
};

}  // namespace pgnkit::repair
