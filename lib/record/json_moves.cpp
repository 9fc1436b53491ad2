#include <cstring>

#include "chess/fen.h"
#include "chess/uci.h"
#include "record/json.h"
#include "text/decimal.h"
#include "text/json.h"

namespace pgnkit::record {
namespace {

using pgn::Token;

constexpr std::size_t move_room =
    std::string_view(R"({"san":"","clock":,"eval":},)").size() + chess::san_room + 2 * text::thousandths_room;

void write_list(text::Buffer& out, const CommentList& comments) {
  out << '[';
  for (std::size_t i = 0; i < comments.size(); ++i)
    out << (i > 0 ? "," : "") << text::JsonString{comments[i]};
  out << ']';
}

void write_notes(text::Buffer& out, const Notes& notes) {
  for (std::size_t i = 0; i < notes.nags.size(); ++i) {
    out << (i == 0 ? R"(,"nags":[)" : ",") << unsigned{notes.nags[i]}
        << (i + 1 == notes.nags.size() ? "]" : "");
  }
  const pgn::Measures& measures = notes.measures;
  if (measures.clock_ms) out << R"(,"clock":)" << text::Thousandths{*measures.clock_ms};
  if (measures.eval_millipawns) out << R"(,"eval":)" << text::Thousandths{*measures.eval_millipawns};
  if (measures.mate) out << R"(,"mate":)" << *measures.mate;
  if (measures.depth) out << R"(,"depth":)" << *measures.depth;
  if (!notes.before.empty()) write_list(out << R"(,"comments_before":)", notes.before);
  if (!notes.comments.empty()) write_list(out << R"(,"comments":)", notes.comments);
  if (!notes.after.empty()) write_list(out << R"(,"comments_after":)", notes.after);
}

/// Opens a move's object, and leaves its last string open.
char* write_san_member(char* out, std::string_view source, const Token& token, chess::San san) {
  out = text::write_text(out, R"({"san":")");
  if (!token.is_spelt(san)) [[unlikely]]
    return chess::write_san(out, san);
  std::memcpy(out, source.data() + token.offset, chess::san_room);
  return out + token.length;
}

/// Writes the moves that have only a plain comment, moves `first` past them and returns their number.
std::size_t write_plain_moves(text::Buffer& out, const pgn::Game& game, std::span<const chess::San> spellings,
                              const Token*& first) {
  // Copies, as any write of a character makes the compiler load the originals again.
  const std::string_view source = game.source;
  const Token* const end = game.tokens_end();
  const Token* token = first;
  char* at = out.room(spellings.size() * move_room);
  std::size_t count = 0;
  for (; count < spellings.size(); ++count) {
    const auto [tokens, comment] = read_plain_sequel(source, token, end);
    if (tokens == 0) break;
    at = write_san_member(at, source, *token, spellings[count]);
    *at++ = '"';
    if (comment.has_clock())
      at = text::write_thousandths(text::write_text(at, R"(,"clock":)"), {comment.clock_ms});
    if (comment.has_eval())
      at = text::write_thousandths(text::write_text(at, R"(,"eval":)"), {comment.eval_millipawns});
    at = text::write_text(at, "},");
    token += tokens;
  }
  out.advance_to(at);
  first = token;
  return count;
}

}  // namespace

MovesWriter::Level& MovesWriter::level_at(std::size_t depth) {
  return depth < levels_.size() ? levels_[depth] : levels_.emplace_back();
}

void MovesWriter::write_opening_comments(text::Buffer& out, Record& record) {
  Notes& notes = level_at(0).notes;
  notes.read_line_start(record.game(), record.game().tokens.data());
  write_list(out, notes.before);
}

void MovesWriter::write_moves(text::Buffer& out, Record& record) {
  const replay::Verdict& verdict = record.verdict();
  if (verdict.started) {
    write_line(out, record, {record.game().tokens.data(), verdict.moves, verdict.spellings}, verdict.start,
               0);
  } else {
    out << "[]";
  }
}

MovesWriter::Line MovesWriter::variation_from(const Token* first, Record& record, std::size_t depth) {
  const pgn::Game& game = record.game();
  const std::span<const replay::Ply> plies = record.verdict().plies(game);
  Level& level = level_at(depth);
  level.moves.clear();
  level.spellings.clear();
  for (const Token* token = game.next_move(first); token != game.tokens_end();
       token = game.next_move(token + 1)) {
    const replay::Ply& ply = plies[token - game.tokens.data()];
    if (!ply.played) break;
    level.moves.push_back(ply.move);
    level.spellings.push_back(ply.san);
  }
  return {first, level.moves, level.spellings};
}

void MovesWriter::write_line(text::Buffer& out, Record& record, Line line, chess::Position position,
                             std::size_t depth) {
  const pgn::Game& game = record.game();
  const replay::Verdict& verdict = record.verdict();
  Notes& notes = level_at(depth).notes;
  const Token* token = notes.read_line_start(game, line.first_token);
  if (depth == 0) notes.before.clear();  // they are the game's own
  const bool san_alone = !extras_.uci && !extras_.fen;

  out << '[';
  std::size_t played = 0;
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
    if (san_alone && notes.nags.empty() && notes.before.empty()) {
      ply += write_plain_moves(out, game, line.spellings.subspan(ply), token);
      if (ply == line.moves.size()) break;
    }
    const auto position_before = [&]() -> const chess::Position& {
      while (played < ply) position.play(line.moves[played++]);
      return position;
    };
    out.advance_to(write_san_member(out.room(move_room), game.source, *token, line.spellings[ply]));
    if (extras_.uci) {
      out << R"(","uci":")";
      out.advance_to(chess::write_uci(out.room(chess::uci_room), line.moves[ply], verdict.variant));
    }
    if (extras_.fen) {
      out << R"(","fen":")";
      out.advance_to(chess::write_fen(out.room(chess::fen_room), position_before().after(line.moves[ply])));
    }

    token = notes.read_after(game, token, (ply - played) % 2 == 0 ? position.turn() : ~position.turn());
    write_notes(out << '"', notes);
    if (!notes.variations.empty() && verdict.variation_depth <= deepest_json_variation) {
      out << R"(,"variations":[)";
      for (const Token* variation : notes.variations) {
        if (variation != notes.variations.front()) out << ',';
        write_line(out, record, variation_from(variation, record, depth + 1), position_before(), depth + 1);
      }
      out << ']';
    }
    out << "},";
    notes.clear();
  }
  if (!line.moves.empty()) out.truncate(out.size() - 1);
  out << ']';
}

}  // namespace pgnkit::record
