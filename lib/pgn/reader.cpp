#include "pgn/reader.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "pgn/boundary.h"
#include "pgn/prose.h"
#include "pgn/spelling.h"
#include "pgn/tag_syntax.h"
#include "pgn/typography.h"
#include "text/ascii.h"
#include "text/lines.h"

namespace pgnkit::pgn {

/// The state of one call to `read`.
class Reader::Pass {
 public:
  Pass(Reader& reader, std::string_view text, Lexicon& lexicon)
      : reader_(reader),
        text_(text),
        lexicon_(lexicon),
        token_(reader.tokens_.get()),
        tag_(reader.tags_.get()) {
    reset_game(0);
  }

  void run() {
    do {
      while ((at_ = skip_gap(at_)) < text_.size()) step();
    } while (close_game(text_.size()));
  }

 private:
  enum class Section : std::uint8_t { before_any_game, tags, moves, after_game };

  /// A place to come back to when it turns out that a new game began there.
  struct Fork {
    std::size_t at;
    Token* token;
    Tag* tag;
    std::uint32_t known_tags;
  };

  bool in_game() const { return section_ == Section::tags || section_ == Section::moves; }
  bool fast() const { return reader_.scanning_ == Scanning::fast; }
  std::size_t begin_of(std::size_t at) const { return indented_from(text_, at).value_or(at); }
  bool follows(Lexeme::Kind kind) const { return token_ != first_token_ && token_[-1].kind == kind; }
  Fork fork_here() const { return {begin_of(at_), token_, tag_, game_.known_tags}; }

  std::size_t skip_gap(std::size_t at) const {
    for (;; ++at) {
      if (text::is_space(text_.data()[at]) || (text_.data()[at] == '.' && in_game())) continue;
      const std::size_t length = may_start_blank(text_.data()[at]) ? blank_length(text_.substr(at)) : 0;
      if (length == 0) return at;
      at += length - 1;
    }
  }

  void emit(Lexeme lexeme, std::size_t offset) {
    if (kept_end_ != nullptr) token_ = kept_end_;
    *token_++ = {lexeme, static_cast<std::uint32_t>(offset)};
    const bool last_straw =
        lexeme.kind == Lexeme::too_deep || (lexeme.kind >= Lexeme::unknown && ++faults_ == most_faults);
    if (last_straw && kept_end_ == nullptr) kept_end_ = token_;
  }

  void take(Lexeme::Kind kind, std::size_t end) {
    if (kind != Lexeme::comment || reader_.detail_ == Detail::comments)
      emit(Lexeme::of(kind, end - at_), at_);
    at_ = end;
  }

  void step() {
    const char first = text_[at_];
    if (first == '[' && is_tag()) {
      read_tags();
    } else if (first == '%' && indented_from(text_, at_)) {
      take(Lexeme::filler, text::line_end(text_, at_));
    } else if (first == ';') {
      const std::size_t semicolon = at_;
      take(Lexeme::comment, text::line_end(text_, at_));
      if (section_ == Section::moves && semicolon_hides_moves(text_, semicolon))
        emit(Lexeme::of(Lexeme::doubtful_comment, 1), semicolon);
    } else if (first == '{') {
      read_comment();
    } else if (!in_game()) {
      read_between_games();
    } else if (first == '1' && restarts_numbering()) {
      start_game(Section::moves);
    } else {
      read_movetext();
    }
  }

  // Games.

  void reset_game(std::size_t begin) {
    game_.source = text_;
    game_.begin = static_cast<std::uint32_t>(begin);
    game_.marker = nullptr;
    game_.oversized = game_.outlined = false;
    game_.known_tags = game_.repeated_tags = 0;
    first_token_ = token_;
    first_tag_ = tag_;
    kept_end_ = nullptr;
    depth_ = faults_ = 0;
    may_skim_ = reader_.detail_ == Detail::outline;
    fork_.reset();
    section_ = Section::before_any_game;
  }

  /// Leaves the reader at the game's start, unless the game before it was oversized.
  void start_game(Section section) {
    if (section_ == Section::before_any_game || !close_game(begin_of(at_))) open_game(section);
  }

  void open_game(Section section) {
    game_.start = static_cast<std::uint32_t>(skip_gap(at_));
    section_ = section;
  }

  void start_game_at(Fork fork) {
    token_ = fork.token;
    tag_ = fork.tag;
    game_.known_tags = fork.known_tags;
    game_.repeated_tags &= fork.known_tags;
    if (kept_end_ > token_) kept_end_ = nullptr;
    at_ = fork.at;
    close_game(at_);
  }

  /// Returns whether it had to move on to another place.
  bool close_game(std::size_t end) {
    if (section_ == Section::before_any_game) {
      reader_.only_prose_ = reader_.games_.empty() &&
                            std::any_of(first_token_, token_,
                                        [](const Token& token) { return token.kind >= Lexeme::stray_text; });
      return false;
    }
    if (kept_end_ != nullptr) token_ = kept_end_;
    if (game_.marker >= token_) game_.marker = nullptr;
    const bool oversized = end - game_.begin > max_game_bytes;
    if (oversized) at_ = end = give_up_game();
    if (game_.marker == nullptr) find_forfeit_marker();
    game_.end = static_cast<std::uint32_t>(end);
    game_.tags = {first_tag_, tag_};
    game_.tokens = {first_token_, token_};
    reader_.games_.push_back(game_);
    reset_game(end);
    return oversized;
  }

  /// Keeps what does not depend on how much of the game has been seen, and finds the next one.
  std::size_t give_up_game() {
    game_.oversized = true;
    game_.marker = nullptr;
    game_.known_tags = game_.repeated_tags = 0;
    token_ = first_token_;
    tag_ = std::find_if(first_tag_, tag_,
                        [&](const Tag& tag) { return tag.end > game_.begin + anchor_lookahead; });
    std::for_each(first_tag_, tag_, [&](const Tag& tag) { index(tag); });
    return AnchorFinder(text_).first(game_.begin + max_game_bytes, text_.size()).value_or(text_.size());
  }

  /// "0-0" or "+/-" as the last word is a forfeit, and no move or sign, when the Result tag says the same.
  void find_forfeit_marker() {
    if ((game_.known_tags & bit(TagName::result)) == 0) return;
    const Tag& tag = first_tag_[game_.tag_index[static_cast<std::size_t>(TagName::result)]];
    const std::string_view result = tag.raw_value(text_);
    Token* last = token_;
    while (last != first_token_ && (last[-1].kind == Lexeme::comment || last[-1].kind == Lexeme::stray_text))
      --last;
    if (last == first_token_ || !is_forfeit(result)) return;
    const std::size_t end = last[-1].end();
    // It may have been read as several tokens.
    for (Token* first = last - 1; first->offset + result.size() >= end; --first) {
      if (text_.substr(first->offset, end - first->offset) == result) {
        *first = {Lexeme::of(Lexeme::result, result.size()), first->offset};
        game_.marker = first;
        token_ = std::move(last, token_, first + 1);
        return;
      }
      if (first == first_token_) return;
    }
  }

  // Tags.

  bool is_tag() const {
    if (text_.substr(at_).starts_with("[Event \"") || opens_quoted_tag(text_, at_)) return true;
    const std::optional<TagName> name = name_after_bracket(text_, at_);
    if (section_ == Section::tags) return name || text::line_end(text_, at_) == text_.size();
    // Without quotes it could be a title or a note, so it must be an ordinary first tag or have company.
    if (!name || *name == TagName::other || !indented_from(text_, at_)) return false;
    const std::size_t next = skip_blanks(text_, text::line_end(text_, at_));
    return *name == TagName::event ||
           (text_.data()[next] == '[' && !follows_blank_line(text_, begin_of(next)) &&
            !is_candidate(text_, next));
  }

  void index(const Tag& tag) {
    if ((game_.known_tags & bit(tag.known)) != 0) {
      game_.repeated_tags |= bit(tag.known);
      return;
    }
    game_.known_tags |= bit(tag.known);
    game_.tag_index[static_cast<std::size_t>(tag.known)] = static_cast<std::uint32_t>(&tag - first_tag_);
  }

  void read_tags() {
    const std::optional<std::size_t> own_line = indented_from(text_, at_);
    const bool fresh = section_ != Section::tags || is_candidate(text_, at_);
    if (fresh) start_game(Section::tags);
    if (section_ != Section::tags) return;
    if (!fresh && own_line && follows_blank_line(text_, *own_line)) fork_ = fork_here();

    // A line after one that holds only tags is never a candidate.
    if (Tag* const first = tag_; fast()) {
      at_ = scan_tags(at_, own_line ? Reach::lines : Reach::line, *lexicon_.tag_openings, game_, first_tag_,
                      tag_);
      if (tag_ != first) return;
    }
    const std::optional<Tag> tag = read_tag(text_, at_);
    if (!tag) {
      take(Lexeme::broken_tag, text::line_end(text_, at_));
    } else if (const std::optional<Fork> next_game = next_record(tag->known)) {
      start_game_at(*next_game);
      if (at_ == next_game->at) open_game(Section::tags);
    } else {
      index(*tag_++ = *tag);
      at_ = tag->end;
    }
  }

  /// A name that comes again may show that the record so far had tags only.
  std::optional<Fork> next_record(TagName name) const {
    if ((game_.known_tags & bit(name)) == 0) return std::nullopt;
    if (fork_ && (fork_->known_tags & bit(name)) != 0) return fork_;
    if (tag_ == first_tag_ + 1) return std::nullopt;  // one line, typed twice
    const Tag* const leader =
        std::find_if(first_tag_, tag_, [](const Tag& tag) { return tag.known != TagName::other; });
    return name == TagName::event || name == leader->known ? std::optional{fork_here()} : std::nullopt;
  }

  // Comments.

  void read_comment() {
    if (section_ == Section::after_game && !fork_ && indented_from(text_, at_)) fork_ = fork_here();
    std::optional<std::size_t> inner_brace;
    for (std::size_t from = at_ + 1;;) {
      const std::size_t brace = from + find_brace(text_.substr(from));
      const bool closes = brace < text_.size() && text_[brace] == '}';
      const bool near = closes && brace - from < anchor_lookahead;
      const auto anchor = near ? std::nullopt : AnchorFinder(text_).first(from, brace);
      if (anchor || brace == text_.size()) {
        take(Lexeme::unclosed_comment, anchor.value_or(brace));
        if (in_game()) leave_game();
        return;
      }
      if (closes) {
        take(Lexeme::comment, brace + 1);
        if (inner_brace) emit(Lexeme::of(Lexeme::doubtful_comment, 1), *inner_brace);
        return;
      }
      inner_brace = inner_brace.value_or(brace);
      from = brace + 1;
    }
  }

  // Moves.

  /// Whether the "1." here begins a game without tags, though the one before it has no result.
  bool restarts_numbering() const {
    if (at_ == game_.start) return false;
    const std::optional<std::size_t> own_line = indented_from(text_, at_);
    if (!own_line) return false;
    // A game's own first move, right after its tags, is the common case.
    if (token_ == first_token_ && tag_ != first_tag_) return false;
    if (is_candidate(text_, at_)) return true;
    const auto move = depth_ == 0 ? numbered_move_at(text_, at_) : std::nullopt;
    if (!move || move->number != 1 || move->by_black) return false;
    int moves_needed = follows_blank_line(text_, *own_line) ? 1 : 2;
    for (const Token* token = first_token_; token != token_ && moves_needed > 0; ++token) {
      moves_needed -= static_cast<int>(token->kind == Lexeme::move);
    }
    return moves_needed == 0;
  }

  void leave_game() {
    section_ = Section::after_game;
    fork_.reset();
  }

  Lexeme next_lexeme() {
    const char first = text_[at_];
    if (first == '}') return Lexeme::of(Lexeme::stray_brace, 1);
    if (first == ')') {
      if (depth_ > 0) return Lexeme::of(Lexeme::close, 1);
      const bool numbers_a_move = follows(Lexeme::number) && token_[-1].end() == at_;
      return Lexeme::of(numbers_a_move ? Lexeme::filler : Lexeme::stray_close, 1);
    }
    if (first == '(' && depth_ == 0) {
      if (const auto result = read_result_in_parentheses(text_.substr(at_))) return *result;
    }
    if (first == '(' && text_.data()[at_ + 1] != '=' && text_.data()[at_ + 1] != 'e') return open_variation();

    const Lexeme word =
        fast() ? lexicon_.read_word(text_.substr(at_)) : read_word(text_.substr(at_), lexicon_.letters);
    // Behind a number, "D" is a piece's letter that has lost its square, and not the sign for a diagram.
    if (word.kind == Lexeme::nag && word.length == 1 && text::is_letter(first) && follows(Lexeme::number))
      return Lexeme::of(Lexeme::unknown, 1);
    return first == '(' && word.kind == Lexeme::unknown ? open_variation() : word;
  }

  Lexeme open_variation() const {
    return Lexeme::of(depth_ < max_variation_depth ? Lexeme::open : Lexeme::too_deep, 1);
  }

  void read_movetext() {
    Lexeme lexeme = next_lexeme();
    if (lexeme.kind == Lexeme::result && depth_ > 0) lexeme.kind = Lexeme::remark;
    if (lexeme.kind == Lexeme::unknown && take_prose()) return;
    emit(lexeme, at_);
    at_ += lexeme.length;

    if (lexeme.kind == Lexeme::open || lexeme.kind == Lexeme::too_deep) ++depth_;
    if (lexeme.kind == Lexeme::close) --depth_;
    if (lexeme.kind == Lexeme::move || lexeme.kind == Lexeme::number) section_ = Section::moves;
    if (lexeme.kind == Lexeme::result) {
      game_.marker = token_ - 1;
      leave_game();
    } else if (section_ == Section::moves && fast()) {
      read_routine_movetext();
    }
  }

  void read_routine_movetext() {
    const std::size_t start = at_;
    if (std::exchange(may_skim_, false) && depth_ == 0 && faults_ == 0) at_ = skim_movetext(text_, at_);
    game_.outlined |= at_ != start;
    if (at_ == start)
      at_ = scan_movetext(text_, at_, lexicon_.cache, reader_.detail_, word_index_, depth_, token_);
  }

  /// A paragraph of prose ends a game that has no result, unless the game's moves are still to come.
  bool take_prose() {
    const std::optional<std::size_t> own_line = indented_from(text_, at_);

    if (!own_line || !(follows(Lexeme::stray_text) || follows_blank_line(text_, *own_line))) return false;
    const AfterProse next = look_past_prose(text_, at_);
    if (next == AfterProse::not_prose) return false;
    if (next == AfterProse::new_game || section_ == Section::moves) leave_game();
    take(Lexeme::stray_text, prose_end(text_, at_));
    return true;
  }

  void read_between_games() {
    const auto numbered = numbered_move_at(text_, at_);
    if (!numbered && !opens_bare_moves(text_, at_, lexicon_.letters)) {
      const std::optional<std::size_t> game = find_game_in_line(text_, at_);
      if (game != at_) take(Lexeme::stray_text, game.value_or(prose_end(text_, at_)));
      fork_.reset();
      if (game) start_game(Section::moves);
    } else if (section_ == Section::after_game &&
               (numbered ? numbered->number != 1 || numbered->by_black : !indented_from(text_, at_))) {
      take(Lexeme::after_result, prose_end(text_, at_));
      fork_.reset();
    } else if (fork_ && !is_candidate(text_, at_)) {
      // The comment on the lines above introduces this game.
      start_game_at(*fork_);
    } else {
      start_game(Section::moves);
    }
  }

  Reader& reader_;
  std::string_view text_;
  Lexicon& lexicon_;
  std::size_t at_ = 0;
  Token* token_;
  Tag* tag_;

  Game game_;
  Section section_ = Section::before_any_game;
  Token* first_token_ = nullptr;
  Tag* first_tag_ = nullptr;
  Token* kept_end_ = nullptr;  // set once the game keeps no more tokens
  std::size_t depth_ = 0;
  std::size_t faults_ = 0;
  bool may_skim_ = false;  // once a game
  std::optional<Fork> fork_;
  WordIndex word_index_;
};

std::span<const Game> Reader::read(std::string_view text, Lexicon& lexicon) {
  constexpr std::size_t usual_room = std::size_t{1} << 19;
  const std::size_t room = std::max(text.size(), usual_room);
  if (room > room_for_bytes_ || room < room_for_bytes_ / 4) {
    room_for_bytes_ = room;
    tokens_ = std::make_unique_for_overwrite<Token[]>(room + 2);
    tags_ = std::make_unique_for_overwrite<Tag[]>(room / 3 + 1);  // "[A]" is the shortest
    games_ = {};
  }
  games_.clear();
  only_prose_ = false;
  Pass(*this, text, lexicon).run();
  return games_;
}

}  // namespace pgnkit::pgn
