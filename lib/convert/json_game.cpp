#include "convert/json_game.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "chess/fen.h"
#include "pgn/boundary.h"
#include "pgn/comment.h"
#include "pgn/spelling.h"
#include "pgn/writer.h"
#include "record/game_fields.h"
#include "replay/findings_log.h"
#include "text/ascii.h"

namespace pgnkit::convert {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;

/// Undoes the " (2)" that tells a repeated name apart.
std::string_view tag_name(std::string_view key) {
  const std::string_view name = key.ends_with(')') ? key.substr(0, key.find(" (")) : key;
  const auto is_bad = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view{"\"'[]{}"}.find(c) != std::string_view::npos;
  };
  if (name.empty() || name.size() > pgn::longest_tag_name || !text::is_letter(name.front()) ||
      std::ranges::any_of(name, is_bad) || std::ranges::count(name, ' ') > 1) {
    throw BadRecord(fmt::format("{} cannot be a tag's name", replay::quoted(key)));
  }
  return name;
}

std::int64_t in_range(double value, double limit, std::string_view what) {
  if (std::abs(value) >= limit) throw BadRecord(fmt::format("'{}' is out of range", what));
  return std::llround(value);
}

class RecordTranslator {
 public:
  RecordTranslator(object record, text::Buffer& out) : record_(record), out_(out) {}

  void translate() {
    write_tags();
    pgn::MovetextWriter writer(out_, 0);
    write_comments(writer, member<array>(record_, "comments"));
    const auto moves = member<array>(record_, "moves");
    if (!moves) throw BadRecord("the record has neither 'moves' nor 'text'");
    if (moves->size() == 0 && out_.view().find("\"]\n") == std::string_view::npos)
      throw BadRecord("the record has neither tags nor moves");
    write_line(writer, *moves, first_ply_of(fen_));
    pgn::GameResult result = pgn::parse_result(result_).value_or(pgn::GameResult::unknown);
    if (const auto field = member<std::string_view>(record_, "result");
        field && result == pgn::GameResult::unknown) {
      result = pgn::parse_result(*field).value_or(result);
    }
    writer.finish(result);
  }

 private:
  void write_tags() {
    if (const auto tags = member<object>(record_, "tags")) {
      for (const auto [key, value] : *tags) {
        // Other programs may have turned "2450" into a number.
        const std::string text = value.is_number() ? simdjson::minify(value) : std::string();
        if (!value.is_null())
          write_tag(tag_name(key), value.is_number() ? text : expect<std::string_view>(value, key));
      }
    } else {
      write_tags_from_fields();
    }
    static const std::string usual_start = chess::to_fen(chess::Position::start());
    if (const auto start = member<std::string_view>(record_, "start_fen");
        start && fen_.empty() && *start != usual_start) {
      write_tag("SetUp", "1");
      write_tag("FEN", *start);
    }
  }

  /// For a record that was written with --fields.
  void write_tags_from_fields() {
    constexpr auto names =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"event", "Event"},
                                                                      {"site", "Site"},
                                                                      {"date", "Date"},
                                                                      {"round", "Round"},
                                                                      {"white", "White"},
                                                                      {"black", "Black"},
                                                                      {"result", "Result"},
                                                                      {"eco", "ECO"},
                                                                      {"opening", "Opening"},
                                                                      {"variant", "Variant"},
                                                                      {"time_control", "TimeControl"},
                                                                      {"termination", "Termination"}});
    for (const auto& [field, name] : names) {
      std::string value(member<std::string_view>(record_, field).value_or(""));
      if (field == "date") std::ranges::replace(value, '-', '.');
      if (!value.empty()) write_tag(name, value);
    }
    if (const auto elo = member<std::int64_t>(record_, "white_elo"))
      write_tag("WhiteElo", std::to_string(*elo));
    if (const auto elo = member<std::int64_t>(record_, "black_elo"))
      write_tag("BlackElo", std::to_string(*elo));
  }

  void write_tag(std::string_view name, std::string_view value) {
    if (fen_.empty() && text::equals_in_any_case(name, "FEN")) fen_ = value;
    if (result_.empty() && text::equals_in_any_case(name, "Result")) result_ = value;
    pgn::write_tag(out_, name, value);
  }

  void write_comments(pgn::MovetextWriter& writer, std::optional<array> comments) {
    if (!comments) return;
    for (const element comment : *comments) {
      words_.clear();
      pgn::collapse_white_space(expect<std::string_view>(comment, "comments"), words_);
      writer.comment(words_.view());
    }
  }

  /// What the move's own comments do not say already.
  static pgn::Measures unspoken(pgn::Measures measures, std::optional<array> comments, chess::Color mover) {
    if (!comments) return measures;
    pgn::Measures spoken;
    for (const element comment : *comments)
      pgn::read_engine_note(expect<std::string_view>(comment, "comments"), mover, spoken);
    if (spoken.clock_ms == measures.clock_ms) measures.clock_ms.reset();
    spoken.clock_ms = measures.clock_ms;
    return spoken == measures ? pgn::Measures{measures.clock_ms, {}, {}, {}} : measures;
  }

  struct MoveMembers {
    std::string_view text;
    pgn::Measures measures;
    std::optional<array> nags, before, comments, after, variations;
  };

  static MoveMembers read_move(element move) {
    MoveMembers read;
    if (move.get(read.text) == simdjson::SUCCESS) return read;
    for (const auto [key, value] : expect<object>(move, "moves")) {
      if (value.is_null()) continue;
      if (key == "san" || (key == "uci" && read.text.empty())) {
        read.text = expect<std::string_view>(value, key);
      } else if (key == "clock") {
        read.measures.clock_ms =
            std::max<std::int64_t>(0, in_range(expect<double>(value, key) * 1000, 1e12, key));
      } else if (key == "eval") {
        read.measures.eval_millipawns = in_range(expect<double>(value, key) * 1000, 1e12, key);
      } else if (key == "mate" || key == "depth") {
        (key == "mate" ? read.measures.mate : read.measures.depth) =
            in_range(expect<double>(value, key), 1e9, key);
      } else if (key == "nags" || key == "variations") {
        (key == "nags" ? read.nags : read.variations) = expect<array>(value, key);
      } else if (key == "comments" || key == "comments_before" || key == "comments_after") {
        (key == "comments"          ? read.comments
         : key == "comments_before" ? read.before
                                    : read.after) = expect<array>(value, key);
      }
    }
    return read;
  }

  // simdjson refuses nesting past 1,024 levels, which bounds this recursion.
  void write_line(pgn::MovetextWriter& writer, array moves, std::uint32_t ply) {
    for (const element entry : moves) {
      const MoveMembers move = read_move(entry);
      write_comments(writer, move.before);
      writer.move(checked_move(move.text), ply);
      if (move.nags) {
        for (const element nag : *move.nags) writer.nag(in_range(expect<double>(nag, "nags"), 256, "nags"));
      }
      words_.clear();
      pgn::write_commands(unspoken(move.measures, move.comments, static_cast<chess::Color>(ply % 2)), words_);
      writer.comment(words_.view());
      write_comments(writer, move.comments);
      if (move.variations) {
        for (const element variation : *move.variations) {
          writer.open_variation();
          write_line(writer, expect<array>(variation, "variations"), ply);
          writer.close_variation();
        }
      }
      write_comments(writer, move.after);
      ++ply;
    }
  }

  object record_;
  text::Buffer& out_;
  text::Buffer words_;
  std::string fen_;
  std::string result_;
};

}  // namespace

std::string_view checked_move(std::string_view text) {
  // A drop, as in "N@f3", is another variant's move.
  const auto in_drop = [](char c) { return text::is_alphanumeric(c) || c == '@' || c == '+' || c == '#'; };
  if (chess::parse_san(text) ||
      (text.find('@') != std::string_view::npos && std::ranges::all_of(text, in_drop)))
    return text;
  throw BadRecord(fmt::format("{} is not a move", replay::quoted(text)));
}

std::uint32_t first_ply_of(std::string_view fen) {
  const auto start = fen.empty() ? std::nullopt : chess::read_fen(fen).position;
  return start ? start->plies_since_move_one() : 0;
}

void write_as_pgn(element record, text::Buffer& out) {
  object game;
  if (record.get(game) != simdjson::SUCCESS) {
    throw BadRecord(record.is_array() ? "a record is an object; for an array of them, give --from json"
                                      : "a record is an object");
  }
  if (const auto version = member<std::int64_t>(game, "format_version"); version > record::format_version) {
    throw BadRecord(fmt::format("the record has format version {}, which needs a newer pgnkit", *version));
  }
  for (const std::string_view key : {"text", "pgn"}) {
    if (const auto source = member<std::string_view>(game, key)) {
      out << *source << '\n';
      return;
    }
  }
  if (member<element>(game, "players")) {
    write_lichess_game(game, out);
  } else if (member<bool>(game, "valid") == false) {
    // Its moves stop at the fault, so they would pass for a shorter, sound game.
    throw BadRecord("the game is faulty, and the record has no 'text' to restore it from");
  } else {
    RecordTranslator(game, out).translate();
  }
}

}  // namespace pgnkit::convert
