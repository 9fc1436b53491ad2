#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>

#include <array>
#include <new>
#include <stdexcept>

#include "io/codec.h"

namespace pgnkit::io {
namespace {

// Any bytes can be compressed, so an encoder fails only for want of memory.
void require(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

class ZstdEncoder final : public Codec {
 public:
  ZstdEncoder() {
    require(context_ != nullptr);
    ZSTD_CCtx_setParameter(context_, ZSTD_c_checksumFlag, 1);
  }
  ~ZstdEncoder() override { ZSTD_freeCCtx(context_); }

  Step step(std::string_view in, std::span<char> out) override {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t left =
        ZSTD_compressStream2(context_, &output, &input, in.empty() ? ZSTD_e_end : ZSTD_e_continue);
    require(!ZSTD_isError(left));
    return {input.pos, output.pos, in.empty() && left == 0 ? Status::finished : Status::more};
  }

 private:
  ZSTD_CCtx* context_ = ZSTD_createCCtx();
};

class GzipEncoder final : public Codec {
 public:
  GzipEncoder() {
    isal_deflate_init(&state_);
    state_.gzip_flag = IGZIP_GZIP;
    state_.level = 2;
    state_.level_buf = tables_.data();
    state_.level_buf_size = sizeof tables_;
  }

  Step step(std::string_view in, std::span<char> out) override {
    state_.end_of_stream = in.empty();
    // ISA-L hands its input pointer to memcpy even when there is nothing to copy.
    return advance(state_, in.empty() ? "" : in, out, [&](Step& result) {
      require(isal_deflate(&state_) == COMP_OK);
      if (state_.internal_state.state == ZSTATE_END) result.status = Status::finished;
    });
  }

 private:
  isal_zstream state_{};
  alignas(64) std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT> tables_{};
};

class Bzip2Encoder final : public Codec {
 public:
  Bzip2Encoder() { require(BZ2_bzCompressInit(&state_, 9, 0, 0) == BZ_OK); }
  ~Bzip2Encoder() override { BZ2_bzCompressEnd(&state_); }

  Step step(std::string_view in, std::span<char> out) override {
    return advance(state_, in, out, [&](Step& result) {
      const int code = BZ2_bzCompress(&state_, in.empty() ? BZ_FINISH : BZ_RUN);
      require(code >= 0);
      if (code == BZ_STREAM_END) result.status = Status::finished;
    });
  }

 private:
  bz_stream state_{};
};

class XzEncoder final : public Codec {
 public:
  XzEncoder() { require(lzma_easy_encoder(&state_, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64) == LZMA_OK); }
  ~XzEncoder() override { lzma_end(&state_); }

  Step step(std::string_view in, std::span<char> out) override {
    return advance(state_, in, out, [&](Step& result) {
      const lzma_ret code = lzma_code(&state_, in.empty() ? LZMA_FINISH : LZMA_RUN);
      require(code == LZMA_OK || code == LZMA_STREAM_END);
      if (code == LZMA_STREAM_END) result.status = Status::finished;
    });
  }

 private:
  lzma_stream state_{};
};

}  // namespace

std::unique_ptr<Codec> make_encoder(Container compression) {
  switch (compression) {
    case Container::zstd: return std::make_unique<ZstdEncoder>();
    case Container::gzip: return std::make_unique<GzipEncoder>();
    case Container::bzip2: return std::make_unique<Bzip2Encoder>();
    case Container::xz: return std::make_unique<XzEncoder>();
    default: throw std::invalid_argument("not a compression format");
  }
}

}  // namespace pgnkit::io
