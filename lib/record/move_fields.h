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
  const replay::Ply& played() const { return *played_; }
  chess::Color mover() const { return ~position_.turn(); }
  /// After the move.
  const chess::Position& position() const { return position_; }
  const Notes& notes() const { return notes_; }

 private:
  Record* record_ = nullptr;
  const pgn::Token* next_ = nullptr;
  const replay::Ply* played_ = nullptr;
  std::size_t ply_ = 0;
  chess::Position position_ = chess::Position::start();
  Notes notes_;
};

using MoveField = Field<MoveCursor>;
std::span<const MoveField> move_fields();

/// The main line with spaces between the moves. SAN takes `Needs::notation`.
void write_san_line(text::Buffer& out, Record& record);
void write_uci_line(text::Buffer& out, Record& record);

}  // namespace pgnkit::record
