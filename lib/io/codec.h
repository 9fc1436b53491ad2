// One shape for the zstd, gzip, bzip2 and xz libraries, in both directions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "io/container.h"

namespace pgnkit::io {

/// The largest window that a decoder accepts: that of `zstd --long=27`, and twice that of `xz -9`.
inline constexpr int max_window_log = 27;

class Codec {
 public:
  enum class Status : std::uint8_t { more, finished, corrupt, window_too_large };

  struct Step {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    Status status = Status::more;
    std::string_view detail = {};  ///< of what is corrupt; never dangles
  };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Works on the front of `in`; both buffers are under 4 GiB. A decoder finishes at the end of each
  /// frame, member or stream, and may then be given the next. An encoder takes an empty `in` for the end,
  /// and is called until it has finished.
  virtual Step step(std::string_view in, std::span<char> out) = 0;

 protected:
  /// Points a zlib-style stream at the buffers, runs `call` on it, and measures how far it got.
  template <class State, class Call>
  static Step advance(State& state, std::string_view in, std::span<char> out, Call call) {
    state.next_in = reinterpret_cast<decltype(state.next_in)>(const_cast<char*>(in.data()));
    state.avail_in = static_cast<decltype(state.avail_in)>(in.size());
    state.next_out = reinterpret_cast<decltype(state.next_out)>(out.data());
    state.avail_out = static_cast<decltype(state.avail_out)>(out.size());
    Step result;
    call(result);
    result.consumed = in.size() - state.avail_in;
    result.produced = out.size() - state.avail_out;
    return result;
  }
};

/// `compression` is zstd, gzip, bzip2 or xz.
[[nodiscard]] std::unique_ptr<Codec> make_decoder(Container compression);
[[nodiscard]] std::unique_ptr<Codec> make_encoder(Container compression);

}  // namespace pgnkit::io
