#include "sql/syntax/parser.h"

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <latch>
#include <thread>

#include "base/arena.h"
#include "base/sql_error.h"
#include "sql/syntax/ddl/syntax.h"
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

Diagnostic parse_failure(std::string_view text, int version = 15) {
  return failure_of([&](Arena& arena) { parse(text, arena, {.version = version}); });
}

std::string repeated(std::string_view part, int count) {
  std::string text;
  for (int index = 0; index < count; ++index) text += part;
  return text;
}

const syntax::Select& select_in(std::string_view text, Arena& arena, ParseOptions options = {}) {
  return *parse(text, arena, options)[0].as<syntax::Query>()->as<syntax::Select>();
}

TEST(Parser, ReadsNegativeIntegers) {
  Arena arena;
  std::vector<int> values;
  for (const syntax::Target& target :
       select_in("select 0, -5, - 3, -(4), -/*7 /*8*/ */6, - -- 9\n 2, -(-(-1)), -0, -(-7), -2147483647", arena)
           .targets) {
    values.push_back(target.expr->as<syntax::Literal>()->value);
  }
  EXPECT_EQ(values, (std::vector{0, -5, -3, -4, -6, -2, -1, 0, 7, -2147483647}));
}

TEST(Parser, ReadsNegativeOptions) {
  const std::string_view text = "create sequence s1 start 0 increment by -2 minvalue - /* 3 */ 40 maxvalue 0 cache 5";
  Arena arena;
  std::vector<std::int64_t> values;
  const auto* statement = parse(text, arena)[0].as<syntax::DdlStatement>();
  for (const syntax::Option& option : std::get<syntax::ddl::CreateSequence>(statement->body).options) {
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

TEST(Parser, PlacesAnErrorInADeepText) {
  const Diagnostic error = parse_failure("(select 1 order by 1) order by 1" + repeated("+1", 500'000));
  EXPECT_EQ(error.state, SqlState::syntax_error);
  EXPECT_EQ(error.location, 31);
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
  EXPECT_EQ(parse_failure("(select 1 limit 1) limit 2").location, 25);
  EXPECT_EQ(parse_failure("(select 1 offset 1) offset 2").location, 27);
  EXPECT_EQ(parse_failure("(select 1 limit 1) fetch first 2 rows only").location, 31);
  EXPECT_EQ(parse_failure("select 1 1 'not implemented'").state, SqlState::syntax_error);
  EXPECT_EQ(parse_failure("select E'\\xff'").state, SqlState::character_not_in_repertoire);
  EXPECT_EQ(parse_failure("select f() over (rows unbounded following)").state, SqlState::windowing_error);
  EXPECT_EQ(parse_failure("select 1::float(99)").state, SqlState::invalid_parameter_value);
}

TEST(Parser, NamesTheNodesThatItDoesNotKnow) {
  const Diagnostic error = parse_failure("security label on table t is 'a'");
  EXPECT_EQ(error.state, SqlState::feature_not_supported);
  EXPECT_NE(error.message.find("security labels"), std::string::npos);
}

TEST(Parser, ReadsTheClausesOfLaterVersions) {
  // A field that no reader takes would raise 0A000.
  for (const std::string_view text :
       {"create table t (a int storage plain)", "create table t (a int, b int generated always as (a) virtual)",
        "create table t (a int, b int4range, unique (a, b without overlaps))", "alter table t add not null a",
        "alter table t add foreign key (a, period b) references u (a, period b)",
        "alter table t alter constraint c not enforced", "alter table t alter constraint c no inherit",
        "with d as (delete from t returning with (old as o) *) select 1"}) {
    EXPECT_EQ(parse_failure(text, 18).state, SqlState::successful_completion) << text;
  }
}

TEST(Parser, ASyntaxErrorGoesBeforeAnUnreadClause) {
  EXPECT_EQ(parse_failure("create index on t (a ops (length = 1)); select now() at local").state,
            SqlState::syntax_error);
}

TEST(Parser, EachVersionHasItsOwnSyntax) {
  const std::pair<int, std::string_view> additions[] = {
      {16, "select 1_000, 0x1F"},
      {16, "select * from (select 1)"},
      {16, "select '1' is json"},
      {16, "grant a to b with inherit true"},
      {16, "reindex database"},
      {17, "select now() at local"},
      {17, "select\v1"},
      {17, "merge into t using u on true when not matched by source then delete"},
      {17, "merge into t using u on true when matched then delete returning *"},
      {17, "alter domain d add not null"},
      {18, "vacuum only t"},
      {18, "create table t (a int check (a > 0) not enforced)"},
  };
  for (const auto& [since, text] : additions) {
    for (int version = 15; version <= 18; ++version) {
      EXPECT_EQ(parse_failure(text, version).state == SqlState::syntax_error, version < since) << text << version;
    }
  }
  EXPECT_EQ(parse_failure("create table system_user ()", 15).state, SqlState::successful_completion);
  EXPECT_EQ(parse_failure("create table system_user ()", 16).state, SqlState::syntax_error);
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
