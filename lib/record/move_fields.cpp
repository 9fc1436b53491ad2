#include "record/move_fields.h"

#include <array>
#include <string>

#include "chess/fen.h"
#include "chess/uci.h"
#include "text/encoding.h"

namespace pgnkit::record {
namespace {

Value nags(MoveCursor& move) {
  std::string list;
  for (const std::uint8_t nag : move.notes().nags)
    list.append(list.empty() ? "" : " ").append(std::to_string(nag));
  return !list.empty() ? move.record().keep(std::move(list)) : Value{};
}

Value comment(MoveCursor& move) {
  std::string joined;
  for (const CommentList* list : {&move.notes().comments, &move.notes().after}) {
    for (std::size_t i = 0; i < list->size(); ++i)
      joined.append(joined.empty() ? "" : " ").append(text::to_utf8((*list)[i]));
  }
  return !joined.empty() ? move.record().keep(std::move(joined)) : Value{};
}

constexpr Needs notation = Needs::notation;

// clang-format off
constexpr auto fields = std::to_array<MoveField>({
  {"ply", Type::integer, notation, "the move's place in the main line, from 1",
   [](MoveCursor& m) { return Value{static_cast<std::int64_t>(m.ply())}; }},
  {"move_number", Type::integer, notation, "the number that the move has in a score",
   [](MoveCursor& m) { return Value{std::int64_t{m.move_number()}}; }},
  {"color", Type::text, notation, "white or black", [](MoveCursor& m) { return Value{name(m.mover())}; }},
  {"san", Type::text, notation, "the move in standard SAN",
   [](MoveCursor& m) { return Value{m.record().keep(to_string(m.san()))}; }},
  {"uci", Type::text, notation, "the move in UCI",
   [](MoveCursor& m) { return Value{m.record().keep(to_uci(m.move(), m.record().verdict().variant))}; }},
  {"fen", Type::text, notation, "the position after the move",
   [](MoveCursor& m) { return Value{m.record().keep(to_fen(m.position()))}; }},
  {"clock", Type::number, notation, "seconds that the mover has left",
   [](MoveCursor& m) { return number_or_missing(m.notes().measures.clock_ms); }},
  {"eval", Type::number, notation, "the evaluation in pawns, from White's side",
   [](MoveCursor& m) { return number_or_missing(m.notes().measures.eval_millipawns); }},
  {"mate", Type::integer, notation, "moves until mate; negative when Black mates",
   [](MoveCursor& m) { return integer_or_missing(m.notes().measures.mate); }},
  {"depth", Type::integer, notation, "the depth of that evaluation",
   [](MoveCursor& m) { return integer_or_missing(m.notes().measures.depth); }},
  {"nags", Type::text, notation, "the numbers of the move's NAGs, with spaces between", nags},
  {"comment", Type::text, notation, "the move's comments, joined", comment},
});
// clang-format on

}  // namespace

void MoveCursor::begin(Record& record) {
  record_ = &record;
  verdict_ = &record.verdict();
  ply_ = position_ply_ = 0;
  position_ = verdict_->start;
  next_ = notes_.read_line_start(record.game(), record.game().tokens.data());
}

bool MoveCursor::next() {
  if (ply_ == verdict_->moves.size()) return false;
  if (ply_++ > 0) notes_.clear();
  next_ = notes_.read_after(record_->game(), next_, mover());
  return true;
}

const chess::Position& MoveCursor::position() {
  while (position_ply_ < ply_) position_.play(verdict_->moves[position_ply_++]);
  return position_;
}

std::span<const MoveField> move_fields() { return fields; }

void write_san_line(text::Buffer& out, Record& record) {
  const replay::Verdict& verdict = record.verdict();
  if (verdict.moves.empty()) return;
  char* at = out.room(verdict.moves.size() * chess::san_room);
  for (const chess::San san : verdict.spellings) {
    at = chess::write_san(at, san);
    *at++ = ' ';
  }
  out.advance_to(at - 1);
}

void write_uci_line(text::Buffer& out, Record& record) {
  const replay::Verdict& verdict = record.verdict();
  if (verdict.moves.empty()) return;
  char* at = out.room(verdict.moves.size() * (chess::uci_room + 1));
  for (const chess::Move move : verdict.moves) {
    at = chess::write_uci(at, move, verdict.variant);
    *at++ = ' ';
  }
  out.advance_to(at - 1);
}

}  // namespace pgnkit::record
