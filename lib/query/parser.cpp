#include "query/parser.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "query/comparison.h"
#include "query/vocabulary.h"

namespace pgnkit::query {
namespace {

struct Operator {
  std::string_view sign;
  Formula formula;
};

constexpr auto additions = std::to_array<Operator>({
    {"+", [](double a, double b) { return a + b; }},
    {"-", [](double a, double b) { return a - b; }},
});
constexpr auto multiplications = std::to_array<Operator>({
    {"*", [](double a, double b) { return a * b / 1000; }},
    // Cut and not rounded, so that floor(1999 / 2000) is 0.
    {"/", [](double a, double b) { return std::floor(a * 1000 / b); }},
    {"%", [](double a, double b) { return std::fmod(a, b); }},
});

struct Ordering {
  std::string_view sign;
  Relation relation;
};

constexpr auto orderings = std::to_array<Ordering>({
    {"<", [](std::strong_ordering order) { return order < 0; }},
    {"<=", [](std::strong_ordering order) { return order <= 0; }},
    {">", [](std::strong_ordering order) { return order > 0; }},
    {">=", [](std::strong_ordering order) { return order >= 0; }},
});

/// What stands in parentheses may be either, and only what follows tells which is wanted.
using Phrase = std::variant<Term, Condition>;

class Parser {
 public:
  explicit Parser(std::string_view expression) : words_(split_into_words(expression)) {}

  Condition whole_condition() {
    Phrase phrase = disjunction();
    if (next().kind != Word::Kind::end) throw unexpected("an operator, such as 'and' or '=='");
    return as_condition(std::move(phrase));
  }

  std::vector<Term> whole_list() {
    std::vector<Term> terms = values();
    if (next().kind != Word::Kind::end) throw unexpected("a comma");
    return terms;
  }

 private:
  using Rule = Phrase (Parser::*)();

  const Word& next() const { return words_[at_]; }
  Span since(Span first) const { return first.through(words_[at_ - 1].span); }
  bool sees(std::string_view sign) const {
    return next().kind == Word::Kind::sign && next().spelling == sign;
  }

  bool take(std::string_view sign) {
    if (!sees(sign)) return false;
    ++at_;
    return true;
  }

  void expect(std::string_view sign) {
    if (!take(sign)) throw unexpected(fmt::format("'{}'", sign));
  }

  Mistake unexpected(std::string_view wanted) const {
    return {next().span, fmt::format("expected {}{}", wanted,
                                     next().kind == Word::Kind::end ? ", but the expression ends" : "")};
  }

  /// Every rule that can lead back to itself is called through here.
  Phrase nested(Rule rule) {
    check_depth(++depth_, next().span);
    Phrase phrase = (this->*rule)();
    --depth_;
    return phrase;
  }

  static Condition as_condition(Phrase phrase) {
    const Term* const term = std::get_if<Term>(&phrase);
    return term != nullptr ? is_true(*term) : std::get<Condition>(std::move(phrase));
  }

  /// Of the phrase just read, which began at `first`.
  Term as_term(Phrase phrase, Span first) const {
    if (std::holds_alternative<Condition>(phrase))
      throw Mistake(since(first), "expected a value, but this is a test");
    return std::get<Term>(std::move(phrase));
  }

  Term term(Rule rule) {
    const Span first = next().span;
    return as_term(nested(rule), first);
  }

  Phrase joined(std::string_view keyword, Rule part, Condition (*join)(std::vector<Condition>)) {
    Phrase first = (this->*part)();
    if (!sees(keyword)) return first;
    std::vector<Condition> parts;
    parts.push_back(as_condition(std::move(first)));
    while (take(keyword)) parts.push_back(as_condition((this->*part)()));
    return join(std::move(parts));
  }

  Phrase disjunction() { return joined("or", &Parser::conjunction, Condition::any_of); }
  Phrase conjunction() { return joined("and", &Parser::negation, Condition::all_of); }
  Phrase negation() { return take("not") ? as_condition(nested(&Parser::negation)).negated() : comparison(); }

  Phrase comparison() {
    const Span first = next().span;
    Phrase left = sum();
    const bool is_over = next().kind != Word::Kind::sign || sees("and") || sees("or") || sees(")");
    return is_over ? std::move(left) : test_of(as_term(std::move(left), first));
  }

  Condition test_of(Term left) {
    if (take("==")) return equal(std::move(left), term(&Parser::sum));
    if (take("!=")) return equal(std::move(left), term(&Parser::sum)).negated();
    if (take("~")) return matching(left, term(&Parser::sum));
    if (take("!~")) return matching(left, term(&Parser::sum)).negated();
    for (const Ordering& ordering : orderings) {
      if (take(ordering.sign)) return ordered(std::move(left), ordering.relation, term(&Parser::sum));
    }
    if (take("in")) return among(std::move(left), list());
    if (take("not")) {
      expect("in");
      return among(std::move(left), list()).negated();
    }
    if (!take("is")) throw unexpected("an operator, such as 'and' or '=='");
    const bool negates = take("not");
    expect("missing");
    return negates ? is_missing(left).negated() : is_missing(left);
  }

  Phrase calculation(std::span<const Operator> operators, Rule part) {
    const Span first = next().span;
    Phrase result = (this->*part)();
    for (;;) {
      const auto found =
          std::ranges::find_if(operators, [&](const Operator& entry) { return sees(entry.sign); });
      if (found == operators.end()) return result;
      Term left = as_term(std::move(result), first);
      ++at_;
      result = calculated(found->formula, std::move(left), term(part));
    }
  }

  Phrase sum() { return calculation(additions, &Parser::product); }
  Phrase product() { return calculation(multiplications, &Parser::operand); }

  Phrase operand() {
    const Word& word = next();
    if (take("-")) {
      Term number = term(&Parser::operand);
      return calculated([](double a, double) { return -a; }, std::move(number), since(word.span));
    }
    if (take("(")) {
      Phrase inside = nested(&Parser::disjunction);
      expect(")");
      return inside;
    }
    if (take("true") || take("false")) return constant(Kind::boolean, word.spelling == "true", word.span);
    if (sees("missing")) throw Mistake(word.span, "write 'is missing' or 'is not missing'");
    if (word.kind == Word::Kind::sign || word.kind == Word::Kind::end) throw unexpected("a field or a value");
    ++at_;
    if (word.kind != Word::Kind::name) return literal(word);
    if (!sees("(")) return field_named(word);
    std::vector<Term> arguments = list();
    return call(word, std::move(arguments), since(word.span));
  }

  std::vector<Term> list() {
    expect("(");
    std::vector<Term> terms = values();
    expect(")");
    return terms;
  }

  std::vector<Term> values() {
    std::vector<Term> terms;
    do {
      terms.push_back(term(&Parser::sum));
    } while (take(","));
    return terms;
  }

  std::vector<Word> words_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Condition parse_condition(std::string_view expression) { return Parser(expression).whole_condition(); }
std::vector<Term> parse_values(std::string_view list) { return Parser(list).whole_list(); }

}  // namespace pgnkit::query
