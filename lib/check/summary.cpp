#include "check/summary.h"

#include <array>
#include <string_view>

#include "text/decimal.h"

namespace pgnkit::check {
namespace {

struct Counter {
  std::uint64_t Counts::* member;
  std::string_view key;
  std::string_view words = {};
};

constexpr auto game_counters = std::to_array<Counter>({{&Counts::games, "games"},
                                                       {&Counts::plies, "plies"},
                                                       {&Counts::valid, "valid"},
                                                       {&Counts::faulty, "faulty"},
                                                       {&Counts::not_checked, "not_checked"}});

constexpr auto draw_counters = std::to_array<Counter>({
    {&Counts::stalemate, "stalemate", "stalemate"},
    {&Counts::insufficient_material, "insufficient_material", "insufficient material"},
    {&Counts::threefold, "threefold", "threefold repetition"},
    {&Counts::fivefold, "fivefold", "fivefold repetition"},
    {&Counts::fifty, "fifty", "fifty moves"},
    {&Counts::seventyfive, "seventyfive", "75 moves"},
});

}  // namespace

void Counts::add(const replay::Verdict& verdict) {
  ++games;
  plies += verdict.moves.size();
  ++(!verdict.valid ? not_checked : *verdict.valid ? valid : faulty);
  stalemate += static_cast<int>(verdict.ending == chess::Ending::stalemate);
  insufficient_material += static_cast<int>(verdict.ending == chess::Ending::insufficient_material);
  threefold += static_cast<int>(verdict.draws.threefold.has_value());
  fivefold += static_cast<int>(verdict.draws.fivefold.has_value());
  fifty += static_cast<int>(verdict.draws.fifty_ply.has_value());
  seventyfive += static_cast<int>(verdict.draws.seventyfive_ply.has_value());
}

Counts& Counts::operator+=(const Counts& other) {
  for (const Counter& counter : game_counters) this->*counter.member += other.*counter.member;
  for (const Counter& counter : draw_counters) this->*counter.member += other.*counter.member;
  return *this;
}

void write_summary(text::Buffer& out, const Summary& summary, report::Warnings warnings,
                   const report::Palette& palette) {
  const Counts& counts = summary.counts;
  out << (counts.faulty != 0 || summary.failed_sources != 0 ? palette.red : palette.green)
      << text::counted(counts.games, "game", "games") << ", " << text::counted(counts.plies, "ply", "plies")
      << ": " << text::grouped(counts.valid) << " valid, " << text::grouped(counts.faulty) << " faulty, "
      << text::grouped(counts.not_checked) << " not checked";
  if (summary.failed_sources != 0) {
    out << "; " << text::counted(summary.failed_sources, "input", "inputs")
        << " could not be read to the end";
  }
  out << palette.plain << '\n';
  report::write_counts(out, summary.findings, warnings, palette);
  for (const Counter& counter : draw_counters) {
    if (counts.*counter.member == 0) continue;
    out.format("{:>9}  {}{:<7}{}  {}\n", text::grouped(counts.*counter.member), palette.cyan, "draw",
               palette.plain, counter.words);
  }
}

void write_summary_as_json(text::Buffer& out, const Summary& summary) {
  out << '{';
  for (const Counter& counter : game_counters)
    out << '"' << counter.key << "\":" << summary.counts.*counter.member << ',';
  out << R"("failed_inputs":)" << summary.failed_sources << R"(,"findings":)";
  report::write_counts_as_json(out, summary.findings);
  std::string_view lead = R"(,"draws":{")";
  for (const Counter& counter : draw_counters) {
    out << std::exchange(lead, ",\"") << counter.key << "\":" << summary.counts.*counter.member;
  }
  out << "}}\n";
}

}  // namespace pgnkit::check
