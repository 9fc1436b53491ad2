#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>
#include <stdexcept>
#include <utility>

#include "io/codec.h"

namespace pgnkit::io {
namespace {

void mark_corrupt(Codec::Step& step, std::string_view detail) {
  step.status = Codec::Status::corrupt;
  step.detail = detail;
}

class ZstdDecoder final : public Codec {
 public:
  ZstdDecoder() {
    if (context_ == nullptr) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, max_window_log);
  }
  ~ZstdDecoder() override { ZSTD_freeDCtx(context_); }

  // A call that fails does not report what it wrote. So each call either takes input or gives output,
  // and every block before a bad one is saved.
  Step step(std::string_view in, std::span<char> out) override {
    ZSTD_inBuffer input{in.data(), 0, 0};  // NOLINT(bugprone-suspicious-stringview-data-usage): sized below
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    std::size_t code = ZSTD_decompressStream(context_, &output, &input);
    if (code != 0 && output.pos == 0 && !ZSTD_isError(code)) {
      input.size = in.size();
      output.size = 0;
      code = ZSTD_decompressStream(context_, &output, &input);
    }
    Step result{input.pos, output.pos, code == 0 ? Status::finished : Status::more};
    switch (ZSTD_getErrorCode(code)) {
      case ZSTD_error_no_error: break;
      case ZSTD_error_memory_allocation: throw std::bad_alloc();
      case ZSTD_error_frameParameter_windowTooLarge: result.status = Status::window_too_large; break;
      case ZSTD_error_checksum_wrong: mark_corrupt(result, "wrong checksum"); break;
      case ZSTD_error_dictionary_wrong: mark_corrupt(result, "it needs a dictionary"); break;
      default: mark_corrupt(result, "invalid block");
    }
    return result;
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

class GzipDecoder final : public Codec {
 public:
  GzipDecoder() { start_member(); }

  Step step(std::string_view in, std::span<char> out) override {
    if (state_.block_state == ISAL_BLOCK_FINISH) start_member();
    return advance(state_, in, out, [&](Step& result) {
      const int code = inflate();
      if (code < 0) {
        mark_corrupt(result, code == ISAL_INCORRECT_CHECKSUM ? "wrong checksum" : "invalid block");
      } else if (state_.block_state == ISAL_BLOCK_FINISH) {
        result.status = Status::finished;
      }
    });
  }

 private:
  void start_member() {
    isal_inflate_init(&state_);
    header_ = {};
    isal_gzip_header_init(&header_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    in_header_ = true;
  }

  // isal_inflate can read the header itself, but forgets its flags when it spans two calls.
  int inflate() {
    if (in_header_) {
      if (const int code = isal_read_gzip_header(&state_, &header_); code != ISAL_DECOMP_OK) return code;
      in_header_ = false;
    }
    return isal_inflate(&state_);
  }

  inflate_state state_;
  isal_gzip_header header_;
  bool in_header_ = true;
};

class Bzip2Decoder final : public Codec {
 public:
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&state_); }

  Step step(std::string_view in, std::span<char> out) override {
    if (state_.state == nullptr && BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) throw std::bad_alloc();
    return advance(state_, in, out, [&](Step& result) {
      switch (BZ2_bzDecompress(&state_)) {
        case BZ_OK: break;
        case BZ_MEM_ERROR: throw std::bad_alloc();
        case BZ_STREAM_END:
          BZ2_bzDecompressEnd(&state_);
          result.status = Status::finished;
          break;
        default: mark_corrupt(result, "invalid block or wrong checksum");
      }
    });
  }

 private:
  bz_stream state_{};
};

class XzDecoder final : public Codec {
 public:
  ~XzDecoder() override { lzma_end(&state_); }

  Step step(std::string_view in, std::span<char> out) override {
    constexpr std::uint64_t tables_bytes = 1U << 20U;
    constexpr std::uint64_t memory_limit = (std::uint64_t{1} << max_window_log) + tables_bytes;
    if (!std::exchange(in_stream_, true) && lzma_stream_decoder(&state_, memory_limit, 0) != LZMA_OK) {
      throw std::bad_alloc();
    }
    return advance(state_, in, out, [&](Step& result) {
      switch (lzma_code(&state_, LZMA_RUN)) {
        case LZMA_OK:
        case LZMA_BUF_ERROR: break;
        case LZMA_MEM_ERROR: throw std::bad_alloc();
        case LZMA_MEMLIMIT_ERROR: result.status = Status::window_too_large; break;
        case LZMA_STREAM_END:
          in_stream_ = false;
          result.status = Status::finished;
          break;
        default: mark_corrupt(result, "invalid block or wrong checksum");
      }
    });
  }

 private:
  lzma_stream state_{};
  bool in_stream_ = false;
};

}  // namespace

std::unique_ptr<Codec> make_decoder(Container compression) {
  switch (compression) {
    case Container::zstd: return std::make_unique<ZstdDecoder>();
    case Container::gzip: return std::make_unique<GzipDecoder>();
    case Container::bzip2: return std::make_unique<Bzip2Decoder>();
    case Container::xz: return std::make_unique<XzDecoder>();
    default: throw std::invalid_argument("not a compression format");
  }
}

}  // namespace pgnkit::io
