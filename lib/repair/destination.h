// Where a source's text goes once its edits are known.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace pgnkit::repair {

using Write = std::function<void(std::string_view)>;

/// Gets every byte of each source, in order, as text that stays or that is replaced.
class Destination {
 public:
  virtual ~Destination() = default;

  virtual void begin_source(std::string_view name) = 0;
  virtual void keep(std::string_view text) = 0;
  virtual void replace(std::string_view old_text, std::string_view new_text) = 0;
  /// After the last source.
  virtual void finish() {}
};

/// The repaired sources one after another, with a blank line between them.
class JoinedText final : public Destination {
 public:
  explicit JoinedText(Write write) : write_(std::move(write)) {}

  void begin_source(std::string_view /*name*/) override { at_joint_ = !tail_.empty(); }
  void keep(std::string_view text) override;
  void replace(std::string_view /*old_text*/, std::string_view new_text) override { keep(new_text); }

 private:
  Write write_;
  std::string tail_;  // the last few bytes written
  bool at_joint_ = false;
};

}  // namespace pgnkit::repair
