#include <utility>

#include "stats/json.h"
#include "stats/json_names.h"
#include "stats/key.h"
#include "text/json.h"

namespace pgnkit::stats {
namespace {

/// A member or a row a line, so that grep and diff work on the result.
class JsonReport {
 public:
  JsonReport(const Statistics& statistics, const Write& write) : statistics_(statistics), write_(write) {}

  void write(const Selection& selection) {
    const Sections sections = statistics_.question.sections;
    out_ << "{\n\"format_version\":" << json_version;
    member("games") << statistics_.games;
    member("failed_inputs") << statistics_.failed_inputs;
    write_question();
    for_each_series(sections, [this](Series series, const Shape& shape) { write_series(series, shape); });
    if (sections.has(Section::overview)) member("longest_plies") << statistics_.longest_plies;
    if (sections.has(Section::quality)) write_quality();
    if (sections.has(Section::clocks)) write_clocks();
    Count left_out = 0;
    for (const List list : lists_for(statistics_.question)) {
      const Listing listing(statistics_, list, selection);
      write_groups(listing);
      left_out += listing.left_out;
    }
    member("left_out") << left_out << "\n}\n";
    write_(out_.view());
  }

 private:
  text::Buffer& member(std::string_view name) { return out_ << ",\n\"" << name << "\":"; }
  text::Buffer& cell(std::string_view name) { return out_ << ",\"" << name << "\":"; }
  void write_text(std::string_view words) { record::write_json(out_, record::text_or_missing(words)); }

  void begin_rows(std::string_view name) {
    member(name) << '[';
    first_row_ = true;
  }
  text::Buffer& begin_row() { return out_ << (std::exchange(first_row_, false) ? "\n  {" : ",\n  {"); }

  template <typename Owner>
  void write_texts(const Owner& owner, const auto& members) {
    for (const Member<Owner, std::string>& part : members) {
      out_ << '"' << part.name << "\":";
      write_text(owner.*part.member);
      out_ << ',';
    }
  }

  void write_question() {
    const Question& question = statistics_.question;
    const auto digest = [](std::uint64_t bits) { return bits != 0 ? fmt::format("{:016x}", bits) : ""; };
    member("question") << "{\"show\":";
    write_text(question.sections.list());
    for (const auto& [name, value] : {std::pair{"by", question.by.list()},
                                      {"explore", question.explored_epd()},
                                      {"openings", digest(question.openings_digest)},
                                      {"aliases", digest(question.aliases_digest)}}) {
      cell(name);
      write_text(value);
    }
    out_ << '}';
  }

  void write_series(Series series, const Shape& shape) {
    const std::span<const Count> counts = statistics_.counters[series];
    if (shape.labels == Shape::none) {
      member(shape.name) << counts[0];
      return;
    }
    member(shape.name) << '{';
    std::string_view comma;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] == 0 && shape.labels != Shape::words) continue;
      out_ << std::exchange(comma, ",") << '"' << shape.label(i) << "\":" << counts[i];
    }
    out_ << '}';
  }

  void write_quality() {
    begin_rows("findings");
    for (const auto& [kind, count] : statistics_.findings) {
      begin_row();
      write_texts(kind, finding_texts);
      out_ << "\"count\":" << count << '}';
    }
    out_ << ']';
    begin_rows("first_faults");
    for (const Fault& fault : statistics_.first_faults) {
      begin_row();
      write_texts(fault, fault_texts);
      out_ << "\"offset\":" << fault.offset << '}';
    }
    out_ << ']';
  }

  void write_clocks() {
    begin_rows("clocks");
    statistics_.clocks.for_each_move(
        [this](std::string_view speed, std::size_t move_number, const ClockSums& sums) {
          begin_row() << "\"speed\":";
          write_text(speed);
          cell("move") << move_number;
          for (const auto& sum : clock_sums) cell(sum.name) << sums.*sum.member;
          out_ << '}';
        });
    out_ << ']';
  }

  void write_groups(const Listing& listing) {
    begin_rows(name(listing.list));
    for (const Group* group : listing.rows) {
      begin_row();
      std::string_view key = group->key;
      for (const Dimension& dimension : listing.grouping.dimensions()) {
        record::write_json(out_ << text::JsonString{dimension.name} << ':', take_from_key(key));
        out_ << ',';
      }
      out_ << "\"games\":" << group->score.games();
      for (const ScoreSum& sum : score_sums) cell(sum.name) << group->score.*sum.member;
      const Figures figures = Figures::of(group->score);
      for (const FigureColumn& column : figure_columns(listing.grouping)) {
        const std::optional<double> figure = figures.*column.member;
        figure ? cell(column.name) << Rounded{*figure, column.places} : cell(column.name) << "null";
      }
      out_ << '}';
      pass_on_if_full(out_, write_);
    }
    out_ << ']';
  }

  const Statistics& statistics_;
  const Write& write_;
  text::Buffer out_;
  bool first_row_ = true;
};

}  // namespace

void write_json(const Statistics& statistics, const Selection& selection, const Write& write) {
  JsonReport(statistics, write).write(selection);
}

}  // namespace pgnkit::stats
