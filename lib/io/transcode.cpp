#include "io/transcode.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <utility>

#include "io/error.h"

namespace pgnkit::io {
namespace {

class Converter {
 public:
  explicit Converter(const std::string& encoding) : handle_(::iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      throw Error(fmt::format("unknown encoding '{}'; `iconv -l` lists the names", encoding));
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { ::iconv_close(handle_); }

  /// Shortens both views by what it used, and returns 0 or the `errno` that stopped it. An empty `in`
  /// releases a letter that was held back in case an accent followed.
  int convert(std::string_view& in, std::span<char>& out) {
    char* next_in = const_cast<char*>(in.data());
    char* next_out = out.data();
    std::size_t in_left = in.size();
    std::size_t out_left = out.size();
    const std::size_t result =
        ::iconv(handle_, in.empty() ? nullptr : &next_in, &in_left, &next_out, &out_left);
    const int code = result == static_cast<std::size_t>(-1) ? errno : 0;
    in.remove_prefix(in.size() - in_left);
    out = out.last(out_left);
    return code;
  }

 private:
  iconv_t handle_;
};

// Skipping less than a unit after an error would leave the rest of a UTF-16 file out of step.
std::size_t code_unit_bytes(const std::string& encoding) {
  Converter converter(encoding);
  for (const std::size_t size : {1U, 2U}) {
    std::array<char, 8> buffer{};
    std::string_view nul("\0\0", size);
    std::span<char> out(buffer);
    if (converter.convert(nul, out) != EINVAL) return size;
  }
  return 4;
}

class Transcoded final : public Stream {
 public:
  Transcoded(const std::string& encoding, std::unique_ptr<Stream> encoded)
      : converter_(encoding), unit_bytes_(code_unit_bytes(encoding)), encoded_(std::move(encoded)) {}

 private:
  static constexpr std::string_view replacement = "\xEF\xBF\xBD";
  static constexpr std::size_t longest_sequence = 16;

  std::string_view produce() override {
    // The spare bytes behind `out` leave room for a replacement however full it gets.
    std::span<char> out(piece_.get(), piece_bytes - replacement.size());
    while (out.size() >= longest_sequence) {
      const std::string_view in = encoded_->peek(longest_sequence);
      std::string_view rest = in;
      const int code = converter_.convert(rest, out);
      encoded_->skip(in.size() - rest.size());
      if (in.empty()) end(encoded_->failure());
      if (in.empty() || code == E2BIG) break;
      const bool continues_in_next_piece = code == EINVAL && rest.size() < in.size();
      if (code == 0 || continues_in_next_piece) continue;

      encoded_->skip(std::min(unit_bytes_, rest.size()));
      char* const next = std::ranges::copy(replacement, out.data()).out;
      out = {next, out.size() - std::min(out.size(), replacement.size())};
    }
    return {piece_.get(), out.data()};
  }

  Converter converter_;
  std::size_t unit_bytes_;
  std::unique_ptr<Stream> encoded_;
  std::unique_ptr<char[]> piece_ = std::make_unique_for_overwrite<char[]>(piece_bytes);
};

}  // namespace

void check_encoding(const std::string& encoding) { const Converter converter(encoding); }

std::unique_ptr<Stream> transcode(const std::string& encoding, std::unique_ptr<Stream> encoded) {
  return std::make_unique<Transcoded>(encoding, std::move(encoded));
}

}  // namespace pgnkit::io
