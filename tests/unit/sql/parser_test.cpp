#include "sql/syntax/parser.h"

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <latch>
#include <thread>

#include "sql/syntax/grammar.h"
#include "sql/syntax/reader.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp {
namespace {

Diagnostic failure_of(const std::function<void(Arena&)>& action) {
  Arena arena;
  try {
    action(arena);
  } catch (const SqlError& error) {
    return error.fields();
  }
  return {.state = SqlState::successful_completion};
}

Diagnostic parse_failure(std::string_view text) {
  return failure_of([&](Arena& arena) { parse(text, arena); });
}

std::string repeated(std::string_view part, int count) {
  std::string text;
  for (int index = 0; index < count; ++index) text += part;
  return text;
}

const syntax::Select& select_in(std::string_view text, Arena& arena, ParseOptions options = {}) {
  return *parse(text, arena, options)[0].as<syntax::Query>()->as<syntax::Select>();
}

TEST(Parser, RecoversNegativeIntegers) {
  Arena arena;
  std::vector<int> values;
  for (const syntax::Target& target :
       select_in("select 0, -5, - 3, -(4), -/*7 /*8*/ */6, - -- 9\n 2, -(-(-1)), -0, -(-7), -2147483647", arena)
           .targets) {
    values.push_back(target.expr->as<syntax::Literal>()->value);
  }
  EXPECT_EQ(values, (std::vector{0, -5, -3, -4, -6, -2, -1, 0, 7, -2147483647}));
}

TEST(Parser, RecoversNegativeOptions) {
  const std::string_view text = "create sequence s1 start 0 increment by -2 minvalue - /* 3 */ 40 maxvalue 0 cache 5";
  const auto tree = syntax::run_grammar(text, {});
  Arena arena;
  std::vector<std::int64_t> values;
  for (const syntax::Option& option :
       syntax::Reader(text, arena).options(tree->root()["stmts"].at(0)["stmt"]["options"])) {
    values.push_back(option.as_integer());
  }
  EXPECT_EQ(values, (std::vector<std::int64_t>{0, -2, -40, 0, 5}));
}

TEST(Parser, RefusesDeepTextsWithoutOverflowingTheStack) {
  for (const std::string_view link : {"+1", "::int", " union select 1", " is null"}) {
    EXPECT_EQ(parse_failure("select 1" + repeated(link, 150'000)).state, SqlState::statement_too_complex) << link;
  }
  EXPECT_EQ(parse_failure("select " + repeated("(", 50'000) + "1" + repeated(")", 50'000)).state,
            SqlState::syntax_error);
}

TEST(Parser, ReadsLongFlatTexts) {
  Arena arena;
  EXPECT_EQ(select_in("values (0)" + repeated(",(1)", 50'000), arena).values.size(), 50'001);
  EXPECT_EQ(parse_failure("values (0)" + repeated(",(1)", 50'000) + ",").location, 200'011);
}

TEST(Parser, RefusesTextsWhoseTreeWouldNotFit) {
  EXPECT_EQ(parse_failure("select 1" + repeated(",1", 5'000'000)).state, SqlState::program_limit_exceeded);
}

TEST(Parser, ThreadsCanStartAtOnce) {
  constexpr int count = 8;
  std::latch start(count);
  std::atomic<int> parsed = 0;
  std::vector<std::jthread> threads(count);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      Arena arena;
      start.arrive_and_wait();
      parsed += static_cast<int>(parse("select 1", arena).size());
    });
  }
  threads.clear();
  EXPECT_EQ(parsed, count);
}

TEST(Parser, ErrorsHaveAStateAndAByteOffset) {
  const Diagnostic error = parse_failure("select 'é' from from");
  EXPECT_EQ(error.state, SqlState::syntax_error);
  EXPECT_EQ(error.location, 17);
  EXPECT_EQ(parse_failure("select 1 1 'not implemented'").state, SqlState::syntax_error);
  EXPECT_EQ(parse_failure("select E'\\xff'").state, SqlState::character_not_in_repertoire);
  EXPECT_EQ(parse_failure("select f() over (rows unbounded following)").state, SqlState::windowing_error);
  EXPECT_EQ(parse_failure("select 1::float(99)").state, SqlState::invalid_parameter_value);
}

TEST(Parser, NamesTheNodesThatItDoesNotKnow) {
  const Diagnostic error = parse_failure("select xmlelement(name a)");
  EXPECT_EQ(error.state, SqlState::feature_not_supported);
  EXPECT_NE(error.message.find("XML"), std::string::npos);
}

TEST(Parser, GivesEachStatementItsText) {
  Arena arena;
  const auto statements = parse("select 1;; select 2", arena);
  ASSERT_EQ(statements.size(), 2);
  EXPECT_EQ(statements[0].text, "select 1");
  EXPECT_EQ(statements[1].text, " select 2");
  EXPECT_EQ(statements[1].location, 10);
  EXPECT_TRUE(parse(" -- nothing", arena).empty());
}

TEST(Parser, FollowsStandardConformingStrings) {
  Arena arena;
  const auto literal = [&](bool conforming) {
    return select_in("select 'a\\tb'", arena, {conforming}).targets[0].expr->as<syntax::Literal>()->text;
  };
  EXPECT_EQ(literal(false), "a\tb");
  EXPECT_EQ(literal(true), "a\\tb");
}

TEST(Parser, ATypeNameIsNothingMore) {
  Arena arena;
  const syntax::TypeName& type = parse_type_name("character varying(10)[] -- note", arena);
  EXPECT_EQ(type.name, "varchar");
  EXPECT_EQ(type.modifiers.size(), 1);
  EXPECT_EQ(type.array_dimensions, 1);
  for (const std::string_view text :
       {"", "int, text", "int; drop type a", "int cascade", "if exists int", "setof int"}) {
    EXPECT_EQ(failure_of([&](Arena& scratch) { parse_type_name(text, scratch); }).state, SqlState::syntax_error)
        << text;
  }
}

}  // namespace
}  // namespace pgwisp
