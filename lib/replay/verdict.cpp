#include "replay/verdict.h"

#include <cstring>

namespace pgnkit::replay {

std::span<Ply> Verdict::clear_plies(const pgn::Game& game) const {
  has_plies_ = true;
  if (plies_.size() <= game.tokens.size()) plies_.resize(game.tokens.size() + 1);
  std::memset(plies_.data(), 0, game.tokens.size() * sizeof(Ply));
  return std::span(plies_).first(game.tokens.size());
}

std::span<const Ply> Verdict::plies(const pgn::Game& game) const {
  if (!has_plies_) {
    const std::span<Ply> plies = clear_plies(game);
    for (std::size_t token = 0, ply = 0; ply < spellings.size(); ++token) {
      if (game.tokens[token].kind != pgn::Token::move) continue;
      plies[token].set(moves[ply], spellings[ply]);
      ++ply;
    }
  }
  return std::span(plies_).first(game.tokens.size());
}

}  // namespace pgnkit::replay
