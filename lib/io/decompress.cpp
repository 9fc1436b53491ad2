#include "io/decompress.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/codec.h"

namespace pgnkit::io {
namespace {

class Decompressed final : public Stream {
 public:
  Decompressed(Container compression, std::unique_ptr<Stream> stored)
      : compression_(compression), stored_(std::move(stored)), decoder_(make_decoder(compression)) {}

 private:
  std::string_view produce() override {
    while (in_frame_ || find_frame()) {
      const std::string_view in = stored_->peek();
      const Codec::Step step = decoder_->step(in, {piece_.get(), piece_bytes});
      stored_->skip(step.consumed);
      in_frame_ = step.status != Codec::Status::finished;
      const bool starved = in.empty() && step.produced == 0 && in_frame_;
      const bool broken = starved || (in_frame_ && step.status != Codec::Status::more);
      if (broken) end(explain(step));
      if (broken || step.produced != 0) return {piece_.get(), step.produced};
    }
    return {};
  }

  // Zeros may follow a frame: xz allows them, and tape-style writers pad with them.
  bool find_frame() {
    while (stored_->peek().starts_with('\0')) {
      const std::string_view in = stored_->peek();
      stored_->skip(std::min(in.find_first_not_of('\0'), in.size()));
    }
    constexpr std::size_t signature_bytes = 6;
    const std::string_view head = stored_->peek(signature_bytes).substr(0, signature_bytes);
    if (head.empty()) {
      end(stored_->failure());
      return false;
    }
    // Less than a signature may be a frame that was cut off, which the decoder can tell.
    if (head.size() < signature_bytes || sniff(head) == compression_) return true;
    end(fmt::format("something that is not {} data follows at byte {}", name_of(compression_),
                    stored_->position()));
    return false;
  }

  [[nodiscard]] std::string explain(const Codec::Step& step) const {
    const std::string_view name = name_of(compression_);
    const std::uint64_t at = stored_->position();
    switch (step.status) {
      case Codec::Status::corrupt:
        return fmt::format("{} data is corrupt near byte {}: {}", name, at, step.detail);
      case Codec::Status::window_too_large:
        return fmt::format(
            "{} data near byte {} needs a window over the limit of {} MiB; pipe it through `{}`", name, at,
            1 << (max_window_log - 20), compression_ == Container::zstd ? "zstd -dc --long=31" : "xz -dc");
      default:
        if (!stored_->failure().empty()) return stored_->failure();
        return fmt::format("{} data is truncated at byte {}", name, at);
    }
  }

  Container compression_;
  std::unique_ptr<Stream> stored_;
  std::unique_ptr<Codec> decoder_;
  std::unique_ptr<char[]> piece_ = std::make_unique_for_overwrite<char[]>(piece_bytes);
  bool in_frame_ = false;
};

}  // namespace

std::unique_ptr<Stream> decompress(Container compression, std::unique_ptr<Stream> stored) {
  return std::make_unique<Decompressed>(compression, std::move(stored));
}

}  // namespace pgnkit::io
