// The fields of a main-line move, for tables with a row a move.
#pragma once

#include <cstddef>
#include <span>

#include "record/field.h"
#include "record/notes.h"
#include "record/record.h"

namespace pgnkit::record {

/// Steps through the main line of a game that was replayed with `Needs::notation`.
///
///   for (cursor.begin(record); cursor.next();) ...
class MoveCursor {
 public:
  void begin(Record& record);
  bool next();

  Record& record() const { return *record_; }
  /// From 1.
  std::size_t ply() const { return ply_; }
  chess::Move move() const { return verdict_->moves[ply_ - 1]; }
  chess::San san() const { return verdict_->spellings[ply_ - 1]; }
  chess::Color mover() const { return static_cast<chess::Color>(plies_since_move_one() % 2); }
  std::uint32_t move_number() const { return plies_since_move_one() / 2 + 1; }
  /// After the move.
  const chess::Position& position();
  const Notes& notes() const { return notes_; }

 private:
  /// Before the move.
  std::uint32_t plies_since_move_one() const {
    return verdict_->start.plies_since_move_one() + static_cast<std::uint32_t>(ply_) - 1;
  }

  Record* record_ = nullptr;
  const replay::Verdict* verdict_ = nullptr;
  const pgn::Token* next_ = nullptr;
  std::size_t ply_ = 0;
  std::size_t position_ply_ = 0;
  chess::Position position_ = chess::Position::start();
  Notes notes_;
};

using MoveField = Field<MoveCursor>;
std::span<const MoveField> move_fields();

/// The main line with spaces between the moves. SAN takes `Needs::notation`.
void write_san_line(text::Buffer& out, Record& record);
void write_uci_line(text::Buffer& out, Record& record);

}  // namespace pgnkit::record
