// A game in; the edits that repair it out.
//
// A game is repaired whole or not at all. The edits stand only if the new text, read and replayed
// afresh, is one game without an error, with the intended moves, and with nothing left to repair.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pgn/reader.h"
#include "record/record.h"
#include "repair/edit.h"
#include "replay/replayer.h"
#include "splice/edges.h"

namespace pgnkit::repair {

enum class Status : std::uint8_t {
  sound,
  fixed,
  withheld,  ///< it has no error, but its repairs could not be confirmed
  faulty,
  not_checked,
};

struct Repair {
  Status status;
  std::vector<Edit> edits = {};  ///< if fixed; in the order of the text
  splice::Head head = {};        ///< of the new text, if fixed
  splice::Tail tail = {};
};

/// For one thread.
class Fixer {
 public:
  /// A fixed game has English piece letters, whatever `letters` it was read with.
  Fixer(Kinds kinds, const replay::Options& options, const pgn::PieceLetters& letters);

  /// The record was read with `record::Needs::notation`.
  Repair fix(record::Record& record);

 private:
  /// Nothing if the edits do not stand.
  std::optional<Repair> confirm(const pgn::Game& meant, const replay::Verdict& verdict,
                                std::vector<Edit> edits, bool opens_source);

  Kinds kinds_;
  bool translates_;
  replay::Replayer replayer_;
  replay::Replayer second_replayer_;
  pgn::Reader second_reader_;
  std::unique_ptr<pgn::Lexicon> english_;  // made when first needed
};

}  // namespace pgnkit::repair
