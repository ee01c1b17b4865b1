// An operator, a cast or a class that is put in the catalog works as a built-in one does.

#include <gtest/gtest.h>

#include "catalog/cluster/connection.h"
#include "catalog/objects/operator_class.h"
#include "catalog/transaction.h"
#include "sql/session/session.h"
#include "storage/transaction.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

class StoredOperatorsTest : public testing::Test {
 protected:
  /// Commits an object that `describe` fills in.
  template <class T, class Describe>
  void add(Oid schema, std::string name, Describe describe) {
    catalog::Connection connection(instance.cluster(), "postgres", "postgres", [] {});
    storage::Transaction rows(instance.cluster().locks(), connection.storage(), 0);
    catalog::Transaction objects(connection, rows);
    objects.begin();
    rows.begin();
    const auto object = std::make_shared<T>();
    object->oid = objects.new_oid();
    object->schema = schema;
    object->name = std::move(name);
    describe(*object, objects);
    objects.put(object);
    objects.publish();
    rows.commit();
    objects.end();
  }

  void add_operator(std::string symbol, std::string_view function) {
    add<catalog::Operator>(catalog::public_schema, std::move(symbol), [&](auto& object, const auto& objects) {
      object.left = object.right = oid::int4;
      object.function = objects.find_routines({.name = function}).front()->oid;
    });
  }

  void run(std::string_view statements) {
    session.simple_query(statements);
    session.ready_for_query();
  }

  /// The text of an expression's value.
  std::string value(std::string_view expression) {
    channel.output().clear();
    run(fmt::format("SELECT '{{{{' || ({})::text || '}}}}' AS value", expression));
    const std::string_view replies = channel.output().view();
    const std::size_t start = replies.find("{{") + 2;
    return std::string(replies.substr(start, replies.find("}}", start) - start));
  }

  Instance instance{new_cluster(), {}};
  UnreadChannel channel;
  Session session{instance, channel, {.user = "postgres", .database = "postgres"}};
};

TEST_F(StoredOperatorsTest, AnOperatorIsBoundPrintedAndListed) {
  run("CREATE FUNCTION is_near(a int, b int) RETURNS bool RETURN abs(a - b) < 2");
  add_operator("~~~", "is_near");
  EXPECT_EQ(value("1 ~~~ 2::int2"), "true");
  EXPECT_EQ(value("1 ~~~ ANY ('{5,9}')"), "false");
  EXPECT_EQ(value("SELECT oprcode FROM pg_operator WHERE oid = '~~~(int,int)'::regoperator"), "is_near");
  run("CREATE VIEW v AS SELECT 1 ~~~ 2 AS near");
  EXPECT_EQ(value("pg_get_viewdef('v')"), " SELECT (1 ~~~ 2) AS near;");
  run("SET search_path = ''");
  EXPECT_EQ(value("pg_get_viewdef('public.v')"), " SELECT (1 OPERATOR(public.~~~) 2) AS near;");
}

TEST_F(StoredOperatorsTest, TheSearchPathChoosesBetweenOperators) {
  add_operator("+", "int4mul");
  EXPECT_EQ(value("3 + 4"), "7");
  run("CREATE VIEW v AS SELECT 3 + 4 AS n; SET search_path = public, pg_catalog");
  EXPECT_EQ(value("3 + 4"), "12");
  EXPECT_EQ(value("pg_get_viewdef('v')"), " SELECT (3 OPERATOR(pg_catalog.+) 4) AS n;");
}

TEST_F(StoredOperatorsTest, ACastIsAppliedAndListed) {
  run("CREATE FUNCTION day_number(day date) RETURNS int RETURN day - '2000-01-01'");
  add<catalog::Cast>(oid::none, catalog::Cast::name_for(oid::date, oid::int4), [](auto& cast, const auto& objects) {
    cast.source = oid::date;
    cast.target = oid::int4;
    cast.context = CastContext::implicit;
    cast.function = objects.find_routines({.name = "day_number"}).front()->oid;
  });
  EXPECT_EQ(value("repeat('a', '2000-01-03'::date)"), "aa");
  EXPECT_EQ(value("SELECT castfunc::regproc FROM pg_cast WHERE (castsource, casttarget) = (1082, 23)"), "day_number");
}

TEST_F(StoredOperatorsTest, AClassServesAnIndex) {
  add<catalog::OperatorClass>(catalog::public_schema, "bit_hash_ops", [](auto& object, const auto&) {
    object.method = oid::hash_method;
    object.type = oid::bit;
    object.is_default = true;
  });
  run("CREATE TABLE t (b bit(2)); CREATE INDEX ON t USING hash (b); CREATE INDEX ON t USING hash (b bit_hash_ops)");
  EXPECT_EQ(
      value("SELECT count(*) FROM pg_index JOIN pg_opclass c ON c.oid = indclass[0] AND opcname = 'bit_hash_ops'"),
      "2");
  EXPECT_EQ(value("WITH RECURSIVE r AS (SELECT B'1' AS b UNION SELECT b FROM r) SELECT count(*) FROM r"), "1");
}

}  // namespace
}  // namespace pgwisp
