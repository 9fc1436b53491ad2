#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "convert/formats.h"
#include "pgn/comment.h"
#include "pgn/tag_values.h"
#include "pgn/writer.h"
#include "replay/outcome.h"
#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::convert {
namespace {

using pgn::TagName;
using pgn::Token;

class PgnFormat final : public Format {
 public:
  explicit PgnFormat(const Options& options) : options_(options) {}

  record::Needs needs() const override { return record::Needs::notation; }

  void write(text::Buffer& out, record::Record& record) override {
    write_tags(out, record);
    write_moves(out, record);
  }

 private:
  struct TagText {
    TagName known;
    std::string_view name;
    std::string_view value;
  };

  bool is_wanted(const TagText& tag, const replay::Verdict& verdict) const {
    // Without these the moves would mean something else.
    const bool vital = tag.known == TagName::fen || tag.known == TagName::setup ||
                       (tag.known == TagName::variant && verdict.variant != chess::Variant::standard);
    return vital || !options_.tags || std::ranges::any_of(*options_.tags, [&](const std::string& wanted) {
             return text::equals_in_any_case(wanted, tag.name) ||
                    (wanted == "roster" && static_cast<std::size_t>(tag.known) < pgn::roster_size);
           });
  }

  void write_tags(text::Buffer& out, record::Record& record) {
    const pgn::Game& game = record.game();
    tags_.clear();
    for (const pgn::Tag& tag : game.tags) {
      std::string_view name = tag.proper_name(game.source);
      if (!std::ranges::all_of(name, text::is_ascii)) name = record.keep(text::to_utf8(name));
      tags_.push_back({tag.known, name, record.text_of(tag)});
    }
    for (std::size_t index = 0; index < pgn::roster_size; ++index) {
      const auto known = static_cast<TagName>(index);
      if (game.find(known) != nullptr) continue;
      const std::string_view unknown = known == TagName::date ? "????.??.??" : "?";
      tags_.push_back(
          {known, name(known), known == TagName::result ? name(replay::recorded_result(game)) : unknown});
    }
    if (!pgn::is_placeholder(game.raw_value(TagName::fen)) && game.find(TagName::setup) == nullptr) {
      tags_.push_back({TagName::setup, name(TagName::setup), "1"});
    }
    std::erase_if(tags_, [&](const TagText& tag) { return !is_wanted(tag, record.verdict()); });
    std::ranges::stable_sort(tags_, {},
                             [](const TagText& tag) { return pgn::export_rank(tag.known, tag.name); });
    for (const TagText& tag : tags_) pgn::write_tag(out, tag.name, tag.value);
    if (!tags_.empty()) out << '\n';
  }

  void write_comment(pgn::MovetextWriter& writer, std::string_view comment) {
    if (options_.strip.comments) return;
    words_.clear();
    (options_.strip.clocks ? pgn::without_time_commands : pgn::collapse_white_space)(comment, words_);
    if (text::is_utf8(words_.view())) {
      writer.comment(words_.view());
    } else {
      writer.comment(text::to_utf8(words_.view()));
    }
  }

  void write_moves(text::Buffer& out, record::Record& record) {
    const pgn::Game& game = record.game();
    const replay::Verdict& verdict = record.verdict();
    const std::span<const replay::Ply> plies = verdict.plies(game);
    pgn::MovetextWriter writer(out, options_.width);
    lines_.assign(1, {verdict.start.plies_since_move_one(), true});
    for (const Token& token : game.tokens) {
      if (token.kind == Token::open) {
        const bool shown = !options_.strip.variations && game.holds_a_move(&token);
        lines_.push_back({lines_.back().plies_since_move_one - 1, shown});
        if (shown) writer.open_variation();
      } else if (token.kind == Token::close) {
        if (lines_.back().shown) writer.close_variation();
        lines_.pop_back();
      } else if (options_.strip.variations && lines_.size() > 1) {
        continue;
      } else if (token.kind == Token::move) {
        std::array<char, chess::san_room> san{};
        const char* const end = chess::write_san(san.data(), plies[&token - game.tokens.data()].san);
        writer.move({san.data(), end}, lines_.back().plies_since_move_one++);
      } else if (token.kind == Token::nag) {
        if (!options_.strip.nags) writer.nag(token.value);
      } else if (token.kind == Token::comment || token.kind == Token::remark) {
        write_comment(writer, game.comment_text(token));
      }
    }
    writer.finish(replay::recorded_result(game));
  }

  struct Line {
    std::uint32_t plies_since_move_one;
    bool shown;
  };

  const Options& options_;
  std::vector<TagText> tags_;
  std::vector<Line> lines_;
  text::Buffer words_;
};

}  // namespace

std::unique_ptr<Format> make_pgn_format(const Options& options) {
  return std::make_unique<PgnFormat>(options);
}

}  // namespace pgnkit::convert
