// What the first pass learns of where each game lies. With it a later pass parses nothing that it does not
// need, and notices any change to the inputs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "dedupe/inputs.h"
#include "pgn/piece_letters.h"
#include "splice/piece.h"

namespace pgnkit::dedupe {

/// A game, or bytes that are in none. A chunk's entries tile it.
struct Entry {
  std::uint32_t bytes = 0;
  splice::Piece::Kind kind = splice::Piece::Kind::game;
  splice::Head head = splice::Head::title;
  splice::Tail tail;
  bool kept = false;
  bool suspect = false;  ///< it may have a copy
};
static_assert(sizeof(Entry) == 12);

/// One chunk's part of the ledger.
struct Page {
  std::size_t first_entry = 0;
  std::size_t entries = 0;
  batch::Tally before;  ///< in place of `Chunk::before`, which a later pass does not count
};

/// A later pass's `batch::Worker`.
class PageSink {
 public:
  virtual ~PageSink() = default;

  /// Runs in parallel. Of a file that was named twice, it gets the first reading's pages.
  virtual void process(const batch::Chunk& /*chunk*/, const Page& /*page*/) {}
  /// Runs alone, in input order.
  virtual void merge(const batch::Chunk& chunk, const Page& page) = 0;
};

class Ledger {
 public:
  /// 128 bits of a chunk's text and place.
  using Digest = std::pair<std::uint64_t, std::uint64_t>;

  Ledger(const Inputs& inputs, const pgn::PieceLetters& letters) : inputs_(inputs), letters_(letters) {}

  void add(const batch::Chunk& chunk, std::span<const Entry> entries);

  std::size_t size() const { return entries_.size(); }
  Entry& operator[](std::size_t index) { return entries_[index]; }
  const Entry& operator[](std::size_t index) const { return entries_[index]; }

  /// Throws an io::Error before it would hand on a chunk that has changed.
  void read_again(const std::function<std::unique_ptr<PageSink>()>& make_sink) const;

 private:
  class Worker;

  [[noreturn]] void refuse_change(std::size_t page) const;

  const Inputs& inputs_;
  const pgn::PieceLetters& letters_;
  std::deque<Entry> entries_;  // which, unlike a vector, never holds them twice
  std::vector<std::pair<Digest, Page>> pages_;
  std::map<Digest, std::size_t> page_numbers_;
  std::map<std::size_t, std::string> sources_;  // by their first page
};

}  // namespace pgnkit::dedupe
