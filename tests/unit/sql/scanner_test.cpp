#include "sql/syntax/scanner.h"

#include <gtest/gtest.h>

#include <vector>

namespace pgwisp::syntax {
namespace {

using ScannedTokens = std::vector<std::pair<Token::Kind, std::string_view>>;

ScannedTokens tokens_of(std::string_view text) {
  ScannedTokens tokens;
  Scanner scanner(text);
  for (Token token = scanner.next_significant(); token.kind != Token::end_of_text; token = scanner.next_significant())
    tokens.emplace_back(token.kind, token.in(text));
  return tokens;
}

TEST(Scanner, TellsEachKindOfToken) {
  EXPECT_EQ(tokens_of(R"(é$1 "a""b" 'c''\' e'\'' $q$ $$ $q$ $12 +-- x)"
                      "\n/* /* */ */ 7"),
            (ScannedTokens{{Token::word, "é$1"},
                           {Token::quoted_name, R"("a""b")"},
                           {Token::string, R"('c''\')"},
                           {Token::escape_string, R"(e'\'')"},
                           {Token::dollar_string, "$q$ $$ $q$"},
                           {Token::parameter, "$12"},
                           {Token::symbol, "+"},
                           {Token::integer, "7"}}));
}

TEST(Scanner, EndsNumbersWhereTheGrammarDoes) {
  EXPECT_EQ(tokens_of("1. .5e-3 2e 1..2"), (ScannedTokens{{Token::number, "1."},
                                                          {Token::number, ".5e-3"},
                                                          {Token::integer, "2"},
                                                          {Token::word, "e"},
                                                          {Token::integer, "1"},
                                                          {Token::symbol, "."},
                                                          {Token::number, ".2"}}));
}

TEST(Scanner, AStringGoesOnOnlyOnALaterLineAndKeepsItsEscapes) {
  EXPECT_EQ(tokens_of("e'a' -- c\n'\\'' 'b' /**/\n'c'"), (ScannedTokens{{Token::escape_string, "e'a'"},
                                                                        {Token::continuation, "'\\''"},
                                                                        {Token::string, "'b'"},
                                                                        {Token::string, "'c'"}}));
}

TEST(Scanner, WhatHasNoEndTakesTheRest) {
  for (const std::string_view text : {"'a''", "\"a", "e'a\\", "e'a\\'", "$a$ $b$", "/* /* */", "/*/"}) {
    const Token token = token_at(text, 0);
    EXPECT_TRUE(token.is_unterminated) << text;
    EXPECT_EQ(token.end, text.size()) << text;
  }
}

}  // namespace
}  // namespace pgwisp::syntax
