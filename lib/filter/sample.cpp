#include "filter/sample.h"

#include <string>

#include "filter/scramble.h"

namespace pgnkit::filter {
namespace {

using splice::Piece;

/// Its groups and its text follow it in the spool. Of the piece's own views, only the sizes still hold.
struct Waiting {
  Piece piece;
  std::uint64_t lot = 0;
};

}  // namespace

bool Sampler::enters_lowest(std::uint64_t lot) {
  if (lowest_.size() == sample_.games) {
    if (lowest_.empty() || lot > lowest_.top()) return false;
    lowest_.pop();
  }
  lowest_.push(lot);
  return true;
}

void Sampler::put(const Piece& piece) {
  Waiting entry{piece};
  if (piece.kind == Piece::Kind::game && piece.selected) {
    entry.lot = scrambled(scrambled(sample_.seed) + drawn_++);
    entry.piece.selected = sample_.games ? enters_lowest(entry.lot)
                                         : static_cast<double>(entry.lot >> 11) * 0x1p-53 < sample_.share;
  }
  if (!sample_.games) return next_.put(entry.piece);

  if (piece.kind != Piece::Kind::overflow) last_game_waits_ = entry.piece.selected || passes_rejects_;
  if (!last_game_waits_) return;
  waiting_.append_object(entry);
  waiting_.append(piece.groups);
  waiting_.append(piece.text);
}

void Sampler::finish() {
  std::string groups;
  for (std::uint64_t at = 0; at < waiting_.size();) {
    auto [piece, lot] = waiting_.read_object<Waiting>(at);
    at += sizeof(Waiting);
    const std::uint64_t text_at = at + piece.groups.size();
    piece.groups = groups = waiting_.read(at, piece.groups.size());
    piece.text = waiting_.read(text_at, piece.text.size());
    at = text_at + piece.text.size();
    piece.selected = piece.selected && lot <= lowest_.top();
    next_.put(piece);
    next_.flush();
  }
}

}  // namespace pgnkit::filter
