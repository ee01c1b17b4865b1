#include "sql/statements/cache/literal_scanner.h"

#include <gtest/gtest.h>

namespace pgwisp {
namespace {

using Texts = std::vector<std::string_view>;

Texts literals_of(std::string_view text) {
  ScannedText scanned;
  EXPECT_TRUE(scanned.scan(text)) << text;
  Texts texts;
  texts.reserve(scanned.literals().size());
  for (const Literal& literal : scanned.literals()) texts.push_back(literal.text);
  return texts;
}

std::string shape_of(std::string_view text) {
  ScannedText scanned;
  EXPECT_TRUE(scanned.scan(text)) << text;
  return std::string(scanned.shape());
}

TEST(LiteralScanner, FindsNumbersAndStrings) {
  EXPECT_EQ(literals_of("a=1 AND b<-2.5e+3 OR c IN (.5,6.,'it''s','')"),
            (Texts{"1", "2.5e+3", ".5", "6.", "'it''s'", "''"}));
}

TEST(LiteralScanner, SkipsNamesParametersAndComments) {
  EXPECT_EQ(literals_of("t1.c2, é3, a$4, $5, \"6 \"\" '\" -- 7 '\n 8 /* 9 /* ' */ 10 */ 11"), (Texts{"8", "11"}));
}

TEST(LiteralScanner, GivesTextsOneShapeOnlyIfTheirLiteralsHaveTheSameTypes) {
  EXPECT_EQ(shape_of("a = 1, 'x'"), shape_of("a = 2147483647, '-- 2'"));
  EXPECT_EQ(shape_of("2147483649"), shape_of("999999999999999999"));
  for (const std::string_view other : {"-1", "1.0", "'1'", "2147483648", "2147483649", "18446744073709551617"}) {
    EXPECT_NE(shape_of("1"), shape_of(other)) << other;
  }
}

TEST(LiteralScanner, LeavesIntegersWhoseTypeDependsOnTheirSign) {
  EXPECT_EQ(literals_of("2147483648, 9223372036854775808"), Texts{});
}

TEST(LiteralScanner, RefusesWhatNeedsTheGrammar) {
  ScannedText scanned;
  for (const std::string_view text : {"E'\\''", "x'1f'", "U&'a'", "$$a$$", "$q$a$q$", "1a", "1e", "1..2", "$1a",
                                      "'open", "\"open", "/* /* */", "t.1"}) {
    EXPECT_FALSE(scanned.scan(text)) << text;
  }
  EXPECT_FALSE(scanned.scan(std::string(ScannedText::max_text_size + 1, ' ')));
}

}  // namespace
}  // namespace pgwisp
