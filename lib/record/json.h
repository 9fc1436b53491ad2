// A game as one JSON object.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "record/finding_fields.h"
#include "record/game_fields.h"
#include "record/notes.h"
#include "record/record.h"
#include "text/buffer.h"

namespace pgnkit::record {

/// Each level of variation nests three deep in JSON, and jq stops at 256. A deeper game is written with
/// its main line and its source text.
inline constexpr std::size_t deepest_json_variation = 60;

/// What each move has besides its SAN and annotations.
struct MoveExtras {
  bool uci = false;
  bool fen = false;
};

/// A name that comes again is written "Name (2)", so that no JSON reader drops a value.
void write_tags(text::Buffer& out, Record& record);

void write_finding(text::Buffer& out, const PlacedFinding& finding);
void write_findings(text::Buffer& out, Record& record);

class MovesWriter {
 public:
  explicit MovesWriter(MoveExtras extras) : extras_(extras) {}

  void write_opening_comments(text::Buffer& out, Record& record);
  void write_moves(text::Buffer& out, Record& record);

 private:
  /// The main line or a variation, as far as it was played.
  struct Line {
    const pgn::Token* first_token;
    std::span<const chess::Move> moves;
    std::span<const chess::San> spellings;
  };
  /// Room for the open line at one depth of variation.
  struct Level {
    Notes notes;
    std::vector<chess::Move> moves;
    std::vector<chess::San> spellings;
  };

  void write_line(text::Buffer& out, Record& record, Line line, chess::Position position, std::size_t depth);
  Line variation_from(const pgn::Token* first, Record& record, std::size_t depth);
  Level& level_at(std::size_t depth);

  MoveExtras extras_;
  std::deque<Level> levels_;
};

/// For one thread.
class JsonWriter {
 public:
  explicit JsonWriter(const FieldList<Record>& fields, MoveExtras extras = {});

  /// Without a line end.
  void write(text::Buffer& out, Record& record);

 private:
  enum class Route : std::uint8_t { value, tags, findings, comments, moves };
  struct Member {
    std::string key;  // with its comma, quotes and colon, and then padding
    std::size_t key_length;
    const GameField* field;
    Route route;
  };

  std::vector<Member> members_;
  MovesWriter moves_;
};

}  // namespace pgnkit::record
