#include "dedupe/dedupe.h"

#include <memory>
#include <utility>
#include <vector>

#include "dedupe/main_line.h"
#include "dedupe/survey.h"
#include "pgn/reader.h"

namespace pgnkit::dedupe {
namespace {

using splice::Piece;

/// What the sinks of one pass share. They change it only while merging.
struct Inquiry {
  const archive::Reading& reading;
  const Inputs& inputs;
  const Ledger& ledger;
  Prefixes prefixes;
  CardFile cards = {};
  std::vector<Suspect> suspects = {};
};

class CardSink final : public PageSink {
 public:
  explicit CardSink(Inquiry& inquiry) : inquiry_(inquiry), lexicon_{inquiry.reading.letters, {}} {}

  void process(const batch::Chunk& chunk, const Page& page) override {
    const std::string source = inquiry_.inputs.name_of(chunk.source);
    text::Locator locator(chunk.text, {page.before.line_ends + 1, page.before.columns + 1});
    std::size_t offset = 0;
    for (std::size_t on_page = 0; on_page < page.entries; ++on_page) {
      const Entry& entry = inquiry_.ledger[page.first_entry + on_page];
      if (entry.suspect) {
        examine(
            chunk.text.substr(offset, entry.bytes), on_page,
            {source, chunk.byte_offset + offset, page.before.records + on_page, locator.advance_to(offset)});
      }
      offset += entry.bytes;
    }
  }

  void merge(const batch::Chunk& /*chunk*/, const Page& page) override {
    for (auto& [on_page, suspect, card] : found_) {
      card.set_ordinal(page.first_entry + on_page);
      suspect.card = inquiry_.cards.add(card);
      inquiry_.suspects.push_back(suspect);
    }
    found_.clear();
  }

 private:
  struct Found {
    std::size_t on_page;
    Suspect suspect;
    Card card;
  };

  void examine(std::string_view text, std::size_t on_page, const record::Origin& origin) {
    const pgn::PaddedText padded(text);
    const std::span<const pgn::Game> games = reader_.read(padded.view(), lexicon_);
    // A text that is one game only beside its neighbours is best left with them.
    if (games.size() != 1) return;
    record_.begin_text(origin, padded.view());
    record_.next(games.front());
    Card card(record_);
    const Suspect suspect{rough_key(games.front(), inquiry_.prefixes),
                          static_cast<std::uint32_t>(surnames_hash(card)),
                          static_cast<std::uint32_t>(card.fields_hash()),
                          {}};
    found_.push_back({on_page, suspect, std::move(card)});
  }

  Inquiry& inquiry_;
  pgn::Lexicon lexicon_;
  pgn::Reader reader_;
  record::Record record_;
  std::vector<Found> found_;
};

class Marker final : public GroupListener {
 public:
  Marker(Ledger& ledger, Outcome& outcome, GroupListener& next)
      : ledger_(ledger), outcome_(outcome), next_(next) {}

  void begin(Relation relation, const Card& first) override {
    drops_ = relation == Relation::copy;
    if (!drops_) ++outcome_.doubts;
    next_.begin(relation, first);
  }

  void add(const Card& other, const Card& first) override {
    if (drops_) {
      ledger_[other.facts().ordinal].kept = false;
      ++outcome_.dropped;
      if (other.has_notes_unlike(first)) ++outcome_.dropped_with_own_notes;
    }
    next_.add(other, first);
  }

  void end() override { next_.end(); }

 private:
  Ledger& ledger_;
  Outcome& outcome_;
  GroupListener& next_;
  bool drops_ = false;
};

struct Copying {
  const Ledger& ledger;
  const Options& options;
  std::uint64_t source = 0;
  splice::Destination* last = nullptr;
};

class CopySink final : public PageSink {
 public:
  explicit CopySink(Copying& copying) : copying_(copying), options_(copying.options) {}

  void merge(const batch::Chunk& chunk, const Page& page) override {
    if (chunk.byte_offset == 0) ++copying_.source;
    std::size_t offset = 0;
    for (std::size_t on_page = 0; on_page < page.entries; ++on_page) {
      const Entry& entry = copying_.ledger[page.first_entry + on_page];
      if (entry.kind != Piece::Kind::overflow) copying_.last = entry.kept ? options_.kept : options_.rejected;
      if (copying_.last != nullptr) {
        copying_.last->put({.text = chunk.text.substr(offset, entry.bytes),
                            .source = copying_.source,
                            .byte_offset = chunk.byte_offset + offset,
                            .kind = entry.kind,
                            .selected = entry.kept,
                            .head = entry.head,
                            .tail = entry.tail});
      }
      offset += entry.bytes;
    }
    options_.kept->flush();
    if (options_.rejected != nullptr) options_.rejected->flush();
  }

 private:
  Copying& copying_;
  const Options& options_;
};

}  // namespace

Outcome dedupe_games(archive::Reading reading, const Options& options) {
  const Inputs inputs(reading.settings);
  reading.settings = inputs.first_pass();
  Ledger ledger(inputs, reading.letters);
  survey(reading, options.prefixes, ledger);

  Outcome outcome;
  std::size_t suspects = 0;
  for (std::size_t index = 0; index < ledger.size(); ++index) {
    const Entry& entry = ledger[index];
    if (entry.kind != Piece::Kind::game) continue;
    ++outcome.games;
    if (!entry.kept) ++outcome.unselected;
    if (entry.suspect) ++suspects;
  }

  if (suspects != 0) {
    Inquiry inquiry{reading, inputs, ledger, options.prefixes};
    inquiry.suspects.reserve(suspects);
    ledger.read_again([&] { return std::make_unique<CardSink>(inquiry); });
    Marker marker(ledger, outcome, *options.listener);
    find_groups(std::move(inquiry.suspects), inquiry.cards, options.prefixes, marker);
  }

  Copying copying{ledger, options};
  ledger.read_again([&] { return std::make_unique<CopySink>(copying); });
  return outcome;
}

}  // namespace pgnkit::dedupe
