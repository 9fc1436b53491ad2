#include "inspect/perft.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "batch/cores.h"
#include "chess/movegen.h"
#include "chess/uci.h"

namespace pgnkit::inspect {
namespace {

// Below this a subtree is counted in about the time that it takes to hand it to another thread.
constexpr int shallowest_split = 4;

std::vector<std::uint64_t> count_branches(const chess::Position& position, const chess::MoveList& moves,
                                          int depth);

std::uint64_t count_nodes(const chess::Position& position, int depth) {
  if (depth < shallowest_split) return chess::perft(position, depth);
  const std::vector<std::uint64_t> counts = count_branches(position, chess::legal_moves(position), depth);
  return std::reduce(counts.begin(), counts.end());
}

std::vector<std::uint64_t> count_branches(const chess::Position& position, const chess::MoveList& moves,
                                          int depth) {
  std::vector<std::uint64_t> counts(moves.size());
  tbb::parallel_for(std::size_t{0}, moves.size(),
                    [&](std::size_t i) { counts[i] = count_nodes(position.after(moves[i]), depth - 1); });
  return counts;
}

}  // namespace

Perft divide(const chess::Position& position, chess::Variant variant, int depth, unsigned threads) {
  if (depth <= 0) return {0, 1, {}};
  const unsigned cores = batch::usable_cores();
  tbb::task_arena arena(static_cast<int>(threads == 0 ? cores : std::min(threads, cores)));
  const chess::MoveList moves = chess::legal_moves(position);
  const std::vector<std::uint64_t> counts =
      arena.execute([&] { return count_branches(position, moves, depth); });

  Perft perft{depth, std::reduce(counts.begin(), counts.end()), {}};
  for (std::size_t i = 0; i < moves.size(); ++i)
    perft.branches.push_back({chess::to_uci(moves[i], variant), counts[i]});
  std::ranges::sort(perft.branches, {}, &Perft::Branch::uci);
  return perft;
}

void write_text(text::Buffer& out, const Perft& perft) {
  for (const Perft::Branch& branch : perft.branches) out << branch.uci << ": " << branch.nodes << '\n';
  out << (perft.branches.empty() ? "" : "\n") << perft.nodes << '\n';
}

void write_json(text::Buffer& out, const Perft& perft) {
  out << R"({"depth":)" << perft.depth << R"(,"nodes":)" << perft.nodes;
  std::string_view lead = R"(,"divide":{")";
  for (const Perft::Branch& branch : perft.branches)
    out << std::exchange(lead, ",\"") << branch.uci << "\":" << branch.nodes;
  out << (perft.branches.empty() ? "}\n" : "}}\n");
}

}  // namespace pgnkit::inspect
