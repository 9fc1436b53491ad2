#include "batch/chunker.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace pgnkit::batch {

void Chunker::cut(Slot& slot) {
  Slot::Load& load = *slot.load;
  const Block& block = load.block;
  if (block.source != source_) begin(block.source);
  if (!open_ || source_->abandoned) return;
  open_ = false;  // stays so if the cutter throws

  const std::span<char> pending = join(slot);
  const std::string_view text(pending.data(), pending.size());
  const Cutter::Cut first = ask(text, block.last);
  if (first.size == 0 && !block.last) {
    if (held_.empty()) held_.assign(text);
    held_.resize(text.size());
    open_ = true;
    return;
  }

  // A padded string is too long to be stored inline, so `pending` survives the move.
  load.long_text = std::exchange(held_, {});
  std::string_view rest = text.substr(first.size);
  while (block.last && !rest.empty()) {
    const Cutter::Cut extra = ask(rest, true);
    load.extras.push_back({std::string(rest.substr(0, extra.size)).append(padding, '\0'), extra.overflow});
    rest.remove_prefix(extra.size);
  }
  (rest.size() > Slot::headroom ? held_ : carried_).assign(rest);
  std::fill_n(pending.data() + first.size, padding, '\0');

  const bool last = block.last && load.extras.empty();
  load.chunk = Chunk{.source = source_->name,
                     .text = text.substr(0, first.size),
                     .byte_offset = byte_offset_,
                     .before = {},
                     .overflow = first.overflow,
                     .last = last,
                     .broken = last && !block.failure.empty(),
                     .from_start = source_->first_byte == 0};
  byte_offset_ += first.size;
  open_ = !block.last;
}

void Chunker::begin(const std::shared_ptr<Source>& source) {
  source_ = source;
  byte_offset_ = source->first_byte;
  carried_.clear();
  std::string().swap(held_);
  open_ = false;
  if (source->kind == Source::Kind::unopened) return;
  cutter_ = job_.make_cutter();
  if (source->first_byte != 0) cutter_->start_at_seam();
  open_ = true;
}

std::span<char> Chunker::join(Slot& slot) {
  const std::size_t block_size = slot.load->block.size;
  if (held_.empty()) {
    const std::size_t carried = carried_.size();
    std::ranges::copy(carried_, slot.block_start() - carried);
    carried_.clear();
    std::fill_n(slot.block_start() + block_size, padding, '\0');
    return {slot.block_start() - carried, carried + block_size};
  }
  held_.append(slot.block_start(), block_size).append(padding, '\0');
  return {held_.data(), held_.size() - padding};
}

Cutter::Cut Chunker::ask(std::string_view pending, bool at_end) {
  if (pending.empty()) return {};
  Cutter::Cut cut = cutter_->cut(pending, at_end);
  assert(cut.size <= pending.size());
  if (at_end && cut.size == 0) cut.size = pending.size();
  return cut;
}

}  // namespace pgnkit::batch
