#include "query/vocabulary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "query/board_search.h"
#include "query/query.h"
#include "record/game_fields.h"
#include "text/ascii.h"
#include "text/names.h"

namespace pgnkit::query {
namespace {

using record::Needs;
using record::Record;
using record::Value;
using Arguments = std::span<Term>;

constexpr std::string_view player = "player";

Kind kind_of(record::Type type) {
  switch (type) {
    case record::Type::boolean: return Kind::boolean;
    case record::Type::integer:
    case record::Type::number: return Kind::number;
    case record::Type::date: return Kind::date;
    case record::Type::text:
    case record::Type::nested: break;
  }
  return Kind::text;
}

Term tag(Arguments arguments, Span whole) {
  Term::Getter get = [name = std::string(quoted_text(arguments[0]))](Record& record) {
    const pgn::Tag* const found = record.game().find(name);
    return found != nullptr ? Value{record.text_of(*found)} : Value{};
  };
  return {.kind = Kind::text, .span = whole, .sides = {std::move(get)}, .adaptable = true};
}

/// `make` turns the first argument into a BoardSearch.
template <typename Make>
Term search(Arguments arguments, Span whole, Make make) {
  try {
    Term::Getter get = [finds = make(quoted_text(arguments[0]))](Record& record) {
      return record.verdict().started ? Value{finds(record.verdict())} : Value{};
    };
    return {.kind = Kind::boolean, .span = whole, .sides = {std::move(get)}, .needs = Needs::replay};
  } catch (const std::invalid_argument& error) {
    throw Mistake(arguments[0].span, error.what());
  }
}

template <When when>
Term material(Arguments arguments, Span whole) {
  std::optional<chess::Color> first_side;
  if (arguments.size() > 1) {
    for (const chess::Color color : {chess::white, chess::black}) {
      if (text::equals_in_any_case(quoted_text(arguments[1]), name(color))) first_side = color;
    }
    if (!first_side) throw Mistake(arguments[1].span, R"(the side is "white" or "black")");
  }
  return search(arguments, whole,
                [&](std::string_view balance) { return material_search(balance, first_side, when); });
}

struct Function {
  std::string_view name;
  std::size_t fewest_arguments;
  std::size_t most_arguments;
  std::string_view example;
  std::string_view description;
  Term (*make)(Arguments, Span);
};

// clang-format off
constexpr auto functions = std::to_array<Function>({
  {"tag", 1, 1, R"(tag("Annotator"))", "any tag; it can be compared with a text, a number or a date", tag},
  {"position", 1, 1, R"(position("1. d4 Nf6 2. c4"))", "the main line reaches this position, given as moves or a FEN",
   [](Arguments a, Span whole) { return search(a, whole, position_search); }},
  {"opens", 1, 1, R"(opens("1. e4 c5"))", "the game begins with these moves, in this order",
   [](Arguments a, Span whole) { return search(a, whole, opening_search); }},
  {"material", 1, 2, R"(material("KRPvKR"))", R"(this material arises; add "white" or "black" to name the first side)",
   material<When::ever>},
  {"final_material", 1, 2, R"(final_material("KQvK"))", "the same, in the last position", material<When::at_the_end>},
  {"abs", 1, 1, "abs(white_elo - black_elo)", "a number without its sign",
   [](Arguments a, Span whole) { return calculated([](double x, double) { return std::abs(x); }, std::move(a[0]), whole); }},
  {"floor", 1, 1, "floor(white_elo / 100)", "a number rounded down",
   [](Arguments a, Span whole) {
     return calculated([](double x, double) { return std::floor(x / 1000) * 1000; }, std::move(a[0]), whole); }},
  {"min", 2, 2, "min(white_elo, black_elo)", "the smaller of two numbers",
   [](Arguments a, Span) { return calculated([](double x, double y) { return std::min(x, y); }, std::move(a[0]), std::move(a[1])); }},
  {"max", 2, 2, "max(white_elo, black_elo)", "the larger of two numbers",
   [](Arguments a, Span) { return calculated([](double x, double y) { return std::max(x, y); }, std::move(a[0]), std::move(a[1])); }},
});
// clang-format on

Mistake unknown_field(const Word& name) {
  if (const auto* const function = std::ranges::find(functions, name.spelling, &Function::name);
      function != functions.end())
    return {name.span, fmt::format("{} is a function, as in {}", function->name, function->example)};
  std::vector<std::string_view> names = text::names_of(record::game_fields());
  names.push_back(player);
  const std::string_view nearest = text::nearest_name(name.spelling, names);
  return {
      name.span,
      fmt::format("there is no field '{}'; {}", name.spelling,
                  !nearest.empty()
                      ? fmt::format("did you mean '{}'?", nearest)
                      : fmt::format(R"(write "{0}" for a text or tag("{0}") for a tag, or see --list-fields)",
                                    name.spelling))};
}

template <typename Enum>
std::vector<std::string_view> names_in(Enum first, Enum last) {
  std::vector<std::string_view> names;
  for (auto value = static_cast<int>(first); value <= static_cast<int>(last); ++value)
    names.push_back(name(static_cast<Enum>(value)));
  return names;
}

}  // namespace

Term field_named(const Word& name) {
  const auto find = [](std::string_view wanted) { return record::find_field(record::game_fields(), wanted); };
  if (name.spelling == player)
    return {.kind = Kind::text, .span = name.span, .sides = {find("white")->get, find("black")->get}};
  const record::GameField* const field = find(name.spelling);
  if (field == nullptr) throw unknown_field(name);
  return {.kind = kind_of(field->type),
          .span = name.span,
          .sides = {field->get},
          .needs = field->needs,
          .field = field->name,
          .adaptable = field->name == "round"};
}

Term call(const Word& name, std::vector<Term> arguments, Span whole) {
  const auto* const function = std::ranges::find(functions, name.spelling, &Function::name);
  if (function == functions.end())
    throw Mistake(name.span, text::unknown_name("function", name.spelling, text::names_of(functions)).what());
  if (arguments.size() < function->fewest_arguments || arguments.size() > function->most_arguments)
    throw Mistake(whole, fmt::format("wrong number of arguments; an example is {}", function->example));
  Term result = function->make(arguments, whole);
  result.span = whole;
  return result;
}

std::vector<std::string_view> possible_values(std::string_view field) {
  if (field == "result") return names_in(pgn::GameResult::white_wins, pgn::GameResult::draw);
  if (field == "termination") return names_in(pgn::Termination::normal, pgn::Termination::emergency);
  if (field == "ending") return names_in(chess::Ending::checkmate, chess::Ending::insufficient_material);
  if (field == "speed") return {"ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"};
  return {};
}

std::string_view quoted_text(const Term& term) {
  if (term.kind != Kind::text || !term.constant) throw Mistake(term.span, "expected a text in quotes");
  return std::get<std::string_view>(*term.constant);
}

std::string describe_vocabulary() {
  std::string table;
  const auto list = [&](std::string_view name, record::Type type, std::string_view description) {
    table += fmt::format("  {:<17}{:<9}{}\n", name, record::name(type), description);
  };
  for (const bool replayed : {false, true}) {
    table += replayed ? "\nFields that need the game replayed:\n" : "Fields that need only the tags:\n";
    for (const record::GameField& field : record::game_fields()) {
      if ((field.needs != Needs::tags) != replayed) continue;
      list(field.name, field.type, field.description);
      if (field.name == "black") list(player, record::Type::text, "either name");
    }
  }
  table += "\nFunctions:\n";
  for (const Function& function : functions)
    table += fmt::format("  {:<29}{}\n", function.example, function.description);
  return table +
         "\nOperators, from the loosest to the tightest:\n"
         "  or\n  and\n  not\n"
         "  ==  !=  <  <=  >  >=  ~  !~  in (...)  not in (...)  is missing  is not missing\n"
         "  +  -\n  *  /  %\n"
         "\n~ searches for a regular expression, in any case. A missing value matches no comparison,\n"
         "even under not. A nested field is its JSON text.\n";
}

}  // namespace pgnkit::query
