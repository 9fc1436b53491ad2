#include "dedupe/ledger.h"

#include <algorithm>
#include <iterator>

#include "archive/game_cutter.h"
#include "dedupe/hash.h"
#include "io/error.h"
#include "io/names.h"

namespace pgnkit::dedupe {
namespace {

Ledger::Digest digest_of(const batch::Chunk& chunk) {
  const std::uint64_t place = hash_of(chunk.source, 2 * chunk.byte_offset + (chunk.last ? 1 : 0));
  const XXH128_hash_t hash = XXH3_128bits_withSeed(chunk.text.data(), chunk.text.size(), place);
  return {hash.low64, hash.high64};
}

}  // namespace

class Ledger::Worker final : public batch::Worker {
 public:
  Worker(const Ledger& ledger, std::size_t& pages_merged, std::unique_ptr<PageSink> sink)
      : ledger_(ledger), pages_merged_(pages_merged), sink_(std::move(sink)) {}

  // An unknown chunk was either refused by the first pass too, or has replaced one that will be missed.
  batch::Tally scan(const batch::Chunk& chunk) override {
    digest_ = digest_of(chunk);
    if (!ledger_.page_numbers_.contains(digest_)) throw batch::Refusal("the first pass did not see this");
    return {};
  }

  void process(const batch::Chunk& chunk) override {
    sink_->process(chunk, ledger_.pages_[ledger_.page_numbers_.at(digest_)].second);
  }

  batch::Flow merge(const batch::Chunk& chunk) override {
    const std::size_t number = pages_merged_++;
    if (number == ledger_.pages_.size() || ledger_.pages_[number].first != digest_)
      ledger_.refuse_change(number);
    sink_->merge(chunk, ledger_.pages_[number].second);
    return batch::Flow::go_on;
  }

 private:
  const Ledger& ledger_;
  std::size_t& pages_merged_;
  std::unique_ptr<PageSink> sink_;
  Digest digest_;
};

void Ledger::add(const batch::Chunk& chunk, std::span<const Entry> entries) {
  const Digest digest = digest_of(chunk);
  if (chunk.byte_offset == 0) sources_[pages_.size()] = inputs_.name_of(chunk.source);
  page_numbers_.try_emplace(digest, pages_.size());
  pages_.emplace_back(digest, Page{entries_.size(), entries.size(), chunk.before});
  entries_.insert(entries_.end(), entries.begin(), entries.end());
}

void Ledger::read_again(const std::function<std::unique_ptr<PageSink>()>& make_sink) const {
  std::size_t pages_merged = 0;
  batch::run({.extensions = io::pgn_extensions(),
              .make_cutter = [&] { return std::make_unique<archive::GameCutter>(letters_); },
              .make_worker = [&] { return std::make_unique<Worker>(*this, pages_merged, make_sink()); }},
             inputs_.later_pass());
  if (pages_merged != pages_.size()) refuse_change(pages_merged);
}

void Ledger::refuse_change(std::size_t page) const {
  throw io::Error(std::prev(sources_.upper_bound(page))->second,
                  "it changed while it was being read; run again when nothing writes to it");
}

}  // namespace pgnkit::dedupe
