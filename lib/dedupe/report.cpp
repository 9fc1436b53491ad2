#include "dedupe/report.h"

#include <array>

#include "text/decimal.h"
#include "text/encoding.h"
#include "text/json.h"

namespace pgnkit::dedupe {
namespace {

struct Reason {
  std::string_view code;
  std::string_view words;
};

Reason reason_for(Relation relation) {
  switch (relation) {
    case Relation::thin_evidence: return {"thin-evidence", "the same moves, but the tags say too little"};
    case Relation::notes_differ: return {"notes-differ", "the same moves, but each has something of its own"};
    case Relation::results_differ: return {"results-differ", "the same moves, but another result"};
    case Relation::dates_differ: return {"dates-differ", "the same long game, but another date"};
    case Relation::events_differ:
      return {"events-differ", "the same moves, but another edition of the event"};
    case Relation::players_differ: return {"players-differ", "the same long game, but other players"};
    case Relation::names_differ:
      return {"names-differ", "the same short game, but a name is not quite the same"};
    case Relation::tags_differ: return {"tags-differ", "the same short game, but a tag disagrees"};
    case Relation::fits_several: return {"fits-several", "the first could be a copy of either other game"};
    default: return {"same-game", "the same moves, and tags that agree"};
  }
}

Reason reason_to_drop(const Card& card, const Card& kept) {
  const Richness& ours = card.richness();
  const Richness& theirs = kept.richness();
  if (ours.plies != theirs.plies) return {"truncated", "it stops earlier"};
  if (ours.notes != theirs.notes || ours.commands != theirs.commands)
    return {"fewer-annotations", "it has fewer annotations"};
  if (ours.has_result != theirs.has_result) return {"no-result", "it has no result"};
  return ours != theirs ? Reason{"poorer-tags", "its tags say less"} : Reason{"later", "it comes later"};
}

constexpr auto shown_fields = std::to_array<std::pair<std::string_view, Field>>({{"white", Field::white},
                                                                                 {"black", Field::black},
                                                                                 {"event", Field::event},
                                                                                 {"site", Field::site},
                                                                                 {"date", Field::date},
                                                                                 {"round", Field::round}});

/// `kept` is the game for which this one is dropped, if it is.
void write_json(text::Buffer& out, const Card& card, const Card* kept) {
  const Card::Facts& facts = card.facts();
  out << R"({"source":)" << text::JsonString{card[Field::source]} << R"(,"index":)" << facts.index
      << R"(,"offset":)" << facts.byte_offset << R"(,"line":)" << facts.line;
  for (const auto& [name, field] : shown_fields) {
    out << R"(,")" << name << R"(":)"
        << (card[field].empty() ? std::nullopt : std::optional{text::JsonString{card[field]}});
  }
  out << R"(,"result":")" << pgn::name(facts.result) << R"(","plies":)" << card.richness().plies;
  if (kept == nullptr) {
    out << R"(,"dropped":null})";
  } else {
    out << R"(,"dropped":")" << reason_to_drop(card, *kept).code << R"(","own_notes":)"
        << (card.has_notes_unlike(*kept) ? "true}" : "false}");
  }
}

void write_text(text::Buffer& out, const Card& card, std::string_view label, const Card* kept) {
  const auto shown = [&](Field field) {
    return card[field].empty() ? "?" : text::printable(text::shortened(card[field], 60));
  };
  out << "  " << label << text::printable(card[Field::source]) << ':' << card.facts().line << ": "
      << shown(Field::white) << " – " << shown(Field::black);
  if (!card[Field::event].empty()) out << ", " << shown(Field::event);
  if (!card[Field::date].empty()) out << ", " << shown(Field::date);
  if (!card[Field::round].empty()) out << ", round " << shown(Field::round);
  out << ", " << pgn::name(card.facts().result) << ", "
      << text::counted(card.richness().plies, "ply", "plies");
  if (kept != nullptr) {
    out << " (" << reason_to_drop(card, *kept).words
        << (card.has_notes_unlike(*kept) ? "; its notes are not the same)" : ")");
  }
  out << '\n';
}

}  // namespace

void Report::begin(Relation relation, const Card& first) {
  relation_ = relation;
  others_ = 0;
  const bool is_copy = relation == Relation::copy;
  shown_ = format_ != Format::first_doubts || (!is_copy && doubts_++ < doubts_shown);
  if (!shown_) return;

  const std::string_view kind = is_copy ? "duplicates" : "doubtful";
  const Reason reason = reason_for(relation);
  if (format_ == Format::ndjson) {
    out_ << R"({"kind":")" << kind << R"(","reason":")" << reason.code << R"(","games":[)";
  } else {
    out_ << kind << '[' << reason.code << "]: " << reason.words << '\n';
  }
  write_game(first, nullptr);
}

void Report::add(const Card& other, const Card& first) {
  if (!shown_ || (format_ == Format::first_doubts && ++others_ > doubts_shown)) return;
  if (format_ == Format::ndjson) out_ << ',';
  write_game(other, relation_ == Relation::copy ? &first : nullptr);
  flush();
}

void Report::end() {
  if (!shown_) return;
  if (format_ == Format::ndjson) out_ << "]}\n";
  if (others_ > doubts_shown) out_ << "  and " << text::grouped(others_ - doubts_shown) << " more\n";
  flush();
}

void Report::write_game(const Card& card, const Card* kept) {
  if (format_ == Format::ndjson) return write_json(out_, card, kept);
  const std::string_view label = kept != nullptr ? "dropped " : relation_ == Relation::copy ? "kept    " : "";
  write_text(out_, card, label, kept);
}

void Report::flush() {
  write_(out_.view());
  out_.clear();
}

}  // namespace pgnkit::dedupe
