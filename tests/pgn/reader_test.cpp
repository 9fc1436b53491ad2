#include "pgn/reader.h"

#include <gtest/gtest.h>

#include "pgn/boundary.h"
#include "pgn/hostile_text.h"
#include "pgn/reading.h"
#include "pgn/tag_values.h"
#include "text/lines.h"
#include "text/vectors.h"

namespace pgnkit::pgn::testing {
namespace {

TEST(Reader, GivesTheSameWithEveryKindOfVectorCodeAsWithout) {
  for (int kind = 0; kind <= static_cast<int>(text::best_vectors()); ++kind) {
    text::vectors_in_use = static_cast<text::Vectors>(kind);
    std::mt19937 random(3);
    for (int round = 0; round < 150; ++round) {
      const std::string text = hostile_text(random, 12);
      for (const Detail detail : {Detail::comments, Detail::moves})
        ASSERT_EQ(reading_of(text, Scanning::fast, 0, detail), reading_of(text, Scanning::plain, 0, detail))
            << kind;
      ASSERT_EQ(outline_of(text, Detail::outline), outline_of(text, Detail::moves)) << kind;
      std::uint64_t line_ends = 0;
      for (std::size_t at = 0; at < text.size(); ++at)
        line_ends += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
      ASSERT_EQ(text::count_line_ends(text), line_ends) << kind;
    }
  }
}

TEST(Reader, GivesTheSameWhereverALongGameMeetsTheEdgeOfItsIndex) {
  for (const std::string_view piece :
       {"Nf3 ", "12... Nf6?! {[%clk 0:01:00]} ", "(6. e4) ", "{ a { b } e4 "}) {
    std::string moves;
    while (moves.size() < 2 * WordIndex::most_bytes) moves += piece;
    for (std::size_t shift = 0; shift < piece.size(); ++shift) {
      const std::string text = "1. e4 " + std::string(shift, ' ') + moves + "{" + moves.substr(0, 4) +
                               std::string(WordIndex::most_bytes, 'x') + "} d4 *\n";
      for (const Detail detail : {Detail::comments, Detail::moves})
        ASSERT_EQ(reading_of(text, Scanning::fast, 0, detail), reading_of(text, Scanning::plain, 0, detail))
            << piece;
    }
  }
}

TEST(Reader, LeavesOutTheMovesOfAnOutlineOnlyWhenTheyCannotMatter) {
  const auto tokens_in = [](const std::string& text) {
    const PaddedText padded(text);
    Lexicon lexicon;
    Reader reader(Detail::outline);
    return reader.read(padded.view(), lexicon).front().tokens.size();
  };
  EXPECT_EQ(tokens_in("1. e4 {1-0} e5 2. O-O\r\n12. Nf3+ 0-1\n"), 2);
  EXPECT_EQ(tokens_in("1. e4 e5 2. Nf3\n"), 5);

  std::string junk = "1. e4 ";
  for (std::size_t i = 0; i <= most_faults; ++i) junk += "a ";
  for (const std::string& text : {junk + "1-0\n", std::string("1. e4 e5\n1. d4 d5 1-0\n"),
                                  std::string("1. e4 e5\n\na bad face\n\n1-0\n")})
    EXPECT_EQ(outline_of(text, Detail::outline), outline_of(text, Detail::moves)) << text;
}

TEST(Reader, GivesTheSameWhenTheTextIsCutAtAnyAnchor) {
  std::mt19937 random(4);
  int cuts = 0;
  for (int round = 0; round < 600; ++round) {
    const std::string text = "[Event \"First\"]\n" + hostile_text(random, 6);
    const std::string whole = reading_of(text, Scanning::fast);
    const PaddedText padded(text);
    AnchorFinder anchors(padded.view());
    for (auto cut = anchors.first(1, text.size()); cut;
         cut = anchors.first(text.find_first_of("[1", *cut) + 1, text.size())) {
      ASSERT_EQ(reading_of(text.substr(0, *cut), Scanning::fast) +
                    reading_of(text.substr(*cut), Scanning::fast, *cut),
                whole)
          << "cut at " << *cut << " in\n"
          << text;
      ++cuts;
    }
  }
  EXPECT_GT(cuts, 1000);
}

TEST(Reader, TilesTheTextWithGamesThatHoldTheirOwnTokens) {
  std::mt19937 random(5);
  Lexicon lexicon;
  Reader reader;
  for (int round = 0; round < 500; ++round) {
    const PaddedText text("[Event \"First\"]\n" + hostile_text(random, 8));
    std::size_t end = 0;
    for (const Game& game : reader.read(text.view(), lexicon)) {
      ASSERT_EQ(game.begin, end);
      ASSERT_TRUE(game.start >= game.begin && game.start < game.end) << text.view();
      for (const Token& token : game.tokens)
        ASSERT_TRUE(token.offset >= game.begin && token.end() <= game.end) << text.view();
      for (const Tag& tag : game.tags)
        ASSERT_TRUE(tag.offset >= game.begin && tag.end <= game.end) << text.view();
      end = game.end;
    }
    ASSERT_EQ(end, text.view().size());
  }
}

TEST(Date, IsReadInTheOrdersThatPeopleWrite) {
  EXPECT_EQ(parse_date("2024.03.09"), (Date{2024, 3, 9}));
  EXPECT_EQ(parse_date("2024-3-9 18:00"), (Date{2024, 3, 9}));
  EXPECT_EQ(parse_date("20240309"), (Date{2024, 3, 9}));
  EXPECT_EQ(parse_date("1959.??.??"), (Date{1959, 0, 0}));
  EXPECT_EQ(parse_date("????.02.29"), (Date{0, 2, 29}));
  EXPECT_EQ(parse_date("25.12.2024"), (Date{2024, 12, 25}));
  EXPECT_EQ(parse_date("12/25/2024"), (Date{2024, 12, 25}));
}

TEST(Date, KeepsOnlyTheYearWhenDayAndMonthCouldBeSwapped) {
  EXPECT_EQ(parse_date("01/02/2024"), (Date{2024, 0, 0}));
}

TEST(TimeControl, HasUnderABillionSeconds) {
  EXPECT_EQ(parse_time_control("999999999+2").base_seconds, 999'999'999);
  for (const char* value : {"1000000000", "1000000000+2", "5+1000000000"})
    EXPECT_EQ(parse_time_control(value).base_seconds, std::nullopt) << value;
}

TEST(Date, MustExist) {
  for (const char* value : {"2023.02.29", "1900.02.29", "2024.13.01", "2024.04.31", "Spring"})
    EXPECT_FALSE(parse_date(value)) << value;
}

}  // namespace
}  // namespace pgnkit::pgn::testing
