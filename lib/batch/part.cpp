#include "batch/part.h"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "batch/large_buffer.h"
#include "io/decompress.h"
#include "io/error.h"
#include "io/input_file.h"
#include "io/pzstd.h"

namespace pgnkit::batch {
namespace {

constexpr std::size_t head_bytes = std::size_t{64} * 1024;

/// The border between two shards in one file.
struct Border {
  std::uint64_t stored = 0;  ///< where reading can start
  std::uint64_t text = 0;    ///< the uncompressed offset of that
  std::uint64_t seams_from = 0;
};

struct Search {
  std::optional<std::uint64_t> seam;
  std::uint64_t read_until = 0;
  std::string failure;
};

/// `text` stands at `offset`, with the rule's context before `wanted`.
Search find_seam(io::Stream& text, std::uint64_t offset, Range wanted, const Seams& seams) {
  constexpr std::size_t step_bytes = std::size_t{256} * 1024;
  std::string window;
  while (wanted.begin < wanted.end) {
    const std::size_t begin = wanted.begin - offset;
    const std::size_t end = begin + std::min<std::uint64_t>(step_bytes, wanted.size());
    const std::size_t kept = window.size();
    window.resize(end + seams.bytes_after);
    const std::size_t size = kept + text.read(std::span(window).subspan(kept));
    const bool broken = size < window.size() && !text.failure().empty();
    const std::size_t decided = std::min(end, broken ? size - std::min(size, seams.bytes_after) : size);

    window.resize(size);
    window.append(padding, '\0');
    if (begin < decided) {
      if (const auto seam = seams.find({window.data(), size}, begin, decided)) return {offset + *seam, 0, {}};
    }
    if (broken) return {{}, offset + size, text.failure()};
    if (size <= end && size < end + seams.bytes_after) break;

    const std::size_t passed = end - std::min(end, seams.bytes_before);
    window.resize(size);
    window.erase(0, passed);
    wanted.begin = offset + end;
    offset += passed;
  }
  return {};
}

class PartFinder {
 public:
  PartFinder(const io::Input& input, const Job& job, std::stop_token stop)
      : file_(std::make_shared<const io::InputFile>(input)), job_(job), stop_(std::move(stop)) {
    if (!file_->failure().empty()) throw io::ReadFailure(file_->failure());
    if (file_->size() != input.size) throw io::ReadFailure("the file changed while it was read");
  }

  std::optional<Part> find(Range stored) {
    std::string head(head_bytes, '\0');
    head.resize(file_->read_or_throw(0, head));
    container_ = io::sniff(head);
    if (container_ == io::Container::zstd) return in_frames(stored);
    if (container_ != io::Container::none || !is_recognised(head)) return std::nullopt;

    const auto border_at = [&](std::uint64_t offset) -> std::optional<Border> {
      if (offset == *file_->size()) return std::nullopt;
      const std::uint64_t start = offset - std::min<std::uint64_t>(offset, job_.seams->bytes_before);
      return Border{start, start, offset};
    };
    Part part = between(*border_at(stored.begin), border_at(stored.end));
    part.text.end = std::min(part.text.end, *file_->size());
    part.stored = part.text;
    return part;
  }

 private:
  // Only the shard that starts a file would refuse it, and the others would read on in what is no text.
  [[nodiscard]] bool is_recognised(std::string_view head) const {
    if (io::sniff(head) != io::Container::none) return false;
    const std::string padded = std::string(head).append(padding, '\0');
    try {
      job_.make_cutter()->cut({padded.data(), head.size()}, true);
      return true;
    } catch (const Refusal&) {
      return false;
    }
  }

  /// How much text the first frame holds, or 0 if the file cannot be cut.
  [[nodiscard]] std::size_t measure_frames() const {
    const std::optional<io::PzstdFrame> first = io::find_pzstd_frame(*file_, 0);
    if (!first || first->end_offset() == *file_->size() || first->stored_bytes > LargeBuffer::capacity)
      return 0;
    std::string stored(first->stored_bytes, '\0');
    file_->read_or_throw(first->data_offset(), stored);
    const LargeBuffer text;
    const std::size_t size = io::decode_zstd_frame(stored, text.bytes()).value_or(0);
    return size != 0 && is_recognised({text.bytes().data(), std::min(size, head_bytes)}) ? size : 0;
  }

  // A frame goes with the range in which it starts.
  std::optional<Part> in_frames(Range stored) {
    const std::size_t frame_text_bytes = measure_frames();
    if (frame_text_bytes == 0) return std::nullopt;
    std::uint64_t frames = 0;
    std::optional<io::PzstdFrame> frame = io::find_pzstd_frame(*file_, 0);
    const auto border_at = [&](std::uint64_t offset) -> std::optional<Border> {
      if (offset == *file_->size()) return std::nullopt;
      for (; frame && frame->header_offset < offset; ++frames) {
        if (stop_.stop_requested()) throw io::ReadFailure("reading was stopped");
        frame = io::find_pzstd_frame(*file_, frame->end_offset());
      }
      if (!frame) return std::nullopt;
      // Seams count only from where their context lies in this frame, which spares decoding the one before.
      const std::uint64_t text = frames * frame_text_bytes;
      return Border{frame->header_offset, text, frames == 0 ? 0 : text + job_.seams->bytes_before};
    };

    const std::optional<Border> first = border_at(stored.begin);
    if (!first) return nothing();
    const std::uint64_t frames_before = frames;
    const std::optional<Border> last = border_at(stored.end);
    Part part = between(*first, last);
    part.stored = {first->stored, last && part.text.end != Range::unbounded ? last->stored : *file_->size()};
    part.frame_text_bytes = frame_text_bytes;
    part.frames_before = frames_before;
    return part;
  }

  [[nodiscard]] Part between(const Border& first, const std::optional<Border>& last) const {
    if (last && last->seams_from == first.seams_from) return nothing();
    Part part;
    if (first.seams_from != 0) {
      const Search start = search(first, last ? last->seams_from : Range::unbounded);
      if (!start.failure.empty()) throw io::ReadFailure(start.failure);
      if (!start.seam) return nothing();
      part.text.begin = *start.seam;
    }
    if (last) {
      Search end = search(*last, Range::unbounded);
      if (end.seam) part.text.end = *end.seam;
      // Past the border, the text may be the next shard's: that one may not have met the same failure.
      if (!end.failure.empty()) part.text.end = end.read_until;
      part.failure = std::move(end.failure);
      if (part.text.end <= part.text.begin && !part.failure.empty()) throw io::ReadFailure(part.failure);
      // Only frames of unequal size can put the seams out of order, and reading them says so.
      if (part.text.end <= part.text.begin) part.text.begin = first.text;
    }
    return part;
  }

  [[nodiscard]] Search search(const Border& border, std::uint64_t until) const {
    auto stored = std::make_unique<io::FileStream>(file_, stop_);
    stored->seek(border.stored);
    const std::unique_ptr<io::Stream> text =
        container_ == io::Container::none ? std::move(stored) : io::decompress(container_, std::move(stored));
    return find_seam(*text, border.text, {border.seams_from, until}, *job_.seams);
  }

  static Part nothing() {
    Part part;
    part.text = {0, 0};
    return part;
  }

  std::shared_ptr<const io::InputFile> file_;
  const Job& job_;
  std::stop_token stop_;
  io::Container container_ = io::Container::none;
};

}  // namespace

std::optional<Part> find_part(const io::Input& input, Range stored, const Job& job,
                              const std::stop_token& stop) {
  return PartFinder(input, job, stop).find(stored);
}

}  // namespace pgnkit::batch
