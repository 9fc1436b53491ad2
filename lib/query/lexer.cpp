#include "query/lexer.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "text/ascii.h"
#include "text/encoding.h"

namespace pgnkit::query {
namespace {

struct Synonym {
  std::string_view typed;
  std::string_view meant;
};

constexpr auto keywords =
    std::to_array<std::string_view>({"and", "or", "not", "in", "is", "missing", "true", "false"});
constexpr auto pairs =
    std::to_array<std::string_view>({"==", "!=", "<=", ">=", "!~", "<>", "&&", "||", "=~"});
constexpr std::string_view singles = "<>~(),+-*/%=!";
constexpr auto synonyms = std::to_array<Synonym>(
    {{"=", "=="}, {"<>", "!="}, {"=~", "~"}, {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"null", "missing"}});

class Lexer {
 public:
  explicit Lexer(std::string_view expression) : text_(expression) {}

  Word next() {
    skip(text::is_space);
    begin_ = at_;
    if (at_ == text_.size()) return word(Word::Kind::end, "");
    const char first = text_[at_];
    if (first == '"' || first == '\'') return quoted(first);
    if (text::is_digit(first)) return number_or_date();
    return text::is_letter(first) || first == '_' ? name() : sign();
  }

 private:
  std::string_view taken() const { return text_.substr(begin_, at_ - begin_); }
  Word word(Word::Kind kind, std::string_view spelling) const {
    return {kind, {begin_, at_}, std::string(spelling)};
  }

  void skip(bool (*fits)(char)) {
    while (at_ < text_.size() && fits(text_[at_])) ++at_;
  }

  bool skip_digits_after(char separator) {
    if (at_ + 1 >= text_.size() || text_[at_] != separator || !text::is_digit(text_[at_ + 1])) return false;
    ++at_;
    skip(text::is_digit);
    return true;
  }

  // As in a tag, any other backslash is text, so that a pattern's \d needs no doubling.
  Word quoted(char quote) {
    std::string content;
    for (++at_; at_ < text_.size(); ++at_) {
      if (text_[at_] == quote) {
        ++at_;
        return word(Word::Kind::text, content);
      }
      if (text_[at_] == '\\' && at_ + 1 < text_.size() && (text_[at_ + 1] == quote || text_[at_ + 1] == '\\'))
        ++at_;
      content += text_[at_];
    }
    throw Mistake({begin_, begin_ + 1}, "this quotation mark is never closed");
  }

  Word number_or_date() {
    skip(text::is_digit);
    const std::size_t digits_end = at_;
    for (const char separator : {'-', '.'}) {
      if (taken().size() == 4 && skip_digits_after(separator) && skip_digits_after(separator))
        return word(Word::Kind::date, taken());
      at_ = digits_end;
    }
    skip_digits_after('.');
    return word(Word::Kind::number, taken());
  }

  Word name() {
    skip([](char c) { return text::is_alphanumeric(c) || c == '_'; });
    std::string lower(taken());
    std::ranges::transform(lower, lower.begin(), text::lowered);
    const std::string_view meant = usual_spelling(lower);
    return std::ranges::count(keywords, meant) != 0 ? word(Word::Kind::sign, meant)
                                                    : word(Word::Kind::name, taken());
  }

  Word sign() {
    const bool is_pair = std::ranges::count(pairs, text_.substr(at_, 2)) != 0;
    at_ += is_pair ? 2 : text::first_character(text_.substr(at_)).length;
    if (!is_pair && singles.find(taken()) == std::string_view::npos)
      throw Mistake({begin_, at_}, fmt::format("'{}' has no meaning here", taken()));
    return word(Word::Kind::sign, usual_spelling(taken()));
  }

  static std::string_view usual_spelling(std::string_view typed) {
    const auto* const synonym = std::ranges::find(synonyms, typed, &Synonym::typed);
    return synonym != synonyms.end() ? synonym->meant : typed;
  }

  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Word> split_into_words(std::string_view expression) {
  Lexer lexer(expression);
  std::vector<Word> words{lexer.next()};
  while (words.back().kind != Word::Kind::end) words.push_back(lexer.next());
  return words;
}

}  // namespace pgnkit::query
