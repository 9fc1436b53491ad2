#include <cstring>
#include <utility>

#include "chess/fen.h"
#include "chess/uci.h"
#include "record/json.h"
#include "text/decimal.h"
#include "text/json.h"

namespace pgnkit::record {
namespace {

using pgn::Token;

constexpr std::size_t move_room = 64;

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

/// Writes the moves that have no note but a clock, and returns the first one that it left.
const Token* write_plain_moves(text::Buffer& out, const pgn::Game& game, const replay::Verdict& verdict,
                               const Token* token, chess::Color& mover) {
  // Copies, as any write of a character makes the compiler load the originals again.
  const std::string_view source = game.source;
  const Token* const end = game.tokens_end();
  const replay::Ply* ply = &verdict.plies[token - game.tokens.data()];
  constexpr std::size_t at_once = 256;
  char* at = out.room(at_once * move_room);
  std::size_t count = 0;
  for (; count < at_once && ply->played; ++count) {
    const PlainSequel sequel = read_plain_sequel(source, token, end);
    if (sequel.tokens == 0) break;
    at = write_san_member(at, source, *token, ply->san);
    if (sequel.clock.end != nullptr) {
      at = text::write_thousandths(text::write_text(at, R"(","clock":)"), {sequel.clock.ms});
      at = text::write_text(at, "},");
    } else {
      at = text::write_text(at, R"("},)");
    }
    token += sequel.tokens;
    ply += sequel.tokens;
  }
  out.advance_to(at);
  if (count % 2 != 0) mover = ~mover;
  return token;
}

}  // namespace

Notes& MovesWriter::notes_at(std::size_t depth) {
  return depth < notes_.size() ? notes_[depth] : notes_.emplace_back();
}

void MovesWriter::write_opening_comments(text::Buffer& out, Record& record) {
  Notes& notes = notes_at(0);
  notes.read_line_start(record.game(), record.game().tokens.data());
  write_list(out, notes.before);
}

void MovesWriter::write_moves(text::Buffer& out, Record& record) {
  if (record.verdict().started) {
    write_line(out, record, record.game().tokens.data(), record.verdict().start,
               record.verdict().start.turn(), 0);
  } else {
    out << "[]";
  }
}

void MovesWriter::write_line(text::Buffer& out, Record& record, const Token* first, chess::Position position,
                             chess::Color mover, std::size_t depth) {
  const pgn::Game& game = record.game();
  const replay::Verdict& verdict = record.verdict();
  const Token* const end = game.tokens_end();
  const auto ply_of = [&](const Token* token) -> const replay::Ply& {
    return verdict.plies[token - game.tokens.data()];
  };

  Notes& notes = notes_at(depth);
  const Token* token = notes.read_line_start(game, first);
  if (depth == 0) notes.before.clear();  // they are the game's own
  bool noted = !notes.nags.empty() || !notes.before.empty();

  out << '[';
  const std::size_t empty_size = out.size();
  const bool san_alone = !extras_.uci && !extras_.fen;
  for (; token != end && ply_of(token).played; mover = ~mover) {
    if (san_alone && !std::exchange(noted, false)) {
      token = write_plain_moves(out, game, verdict, token, mover);
      if (!ply_of(token).played) break;
    }
    const replay::Ply& ply = ply_of(token);
    out.advance_to(write_san_member(out.room(move_room), game.source, *token, ply.san));
    if (extras_.uci) {
      out << R"(","uci":")";
      out.advance_to(chess::write_uci(out.room(chess::uci_room), ply.move, verdict.variant));
    }
    if (extras_.fen) {
      out << R"(","fen":")";
      out.advance_to(chess::write_fen(out.room(chess::fen_room), position.after(ply.move)));
    }

    token = notes.read_after(game, token, mover);
    write_notes(out << '"', notes);
    if (!notes.variations.empty() && verdict.variation_depth <= deepest_json_variation) {
      out << R"(,"variations":[)";
      for (const Token* variation : notes.variations) {
        if (variation != notes.variations.front()) out << ',';
        write_line(out, record, variation, position, mover, depth + 1);
      }
      out << ']';
    }
    out << "},";
    notes.clear();
    if (extras_.fen) position.play(ply.move);
  }
  if (out.size() > empty_size) out.truncate(out.size() - 1);
  out << ']';
}

}  // namespace pgnkit::record
