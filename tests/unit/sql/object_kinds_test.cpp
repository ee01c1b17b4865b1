// Every row of the table of kinds is whole. A row with no descriptions at all does not link.

#include <gtest/gtest.h>

#include <set>

#include "catalog/built_in/system_objects.h"
#include "sql/commands/kinds/kind_commands.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

using catalog::Home;
using catalog::ObjectKind;

class ObjectKindTest : public testing::TestWithParam<ObjectKind> {
 protected:
  const catalog::Kind& kind = catalog::kind_of(GetParam());
  const ddl::KindCommands& commands = ddl::commands_of(GetParam());
  const bool is_whole_object = kind.home != Home::holder && kind.home != Home::nowhere;
};

TEST_P(ObjectKindTest, HasANounAndAClassOfItsOwn) {
  EXPECT_FALSE(kind.noun.empty());
  EXPECT_EQ(catalog::kind_of_class(class_of(GetParam())), GetParam());
  for (const ObjectKind other : catalog::object_kinds)
    EXPECT_EQ(catalog::kind_of(other).noun == kind.noun, other == GetParam());
}

TEST_P(ObjectKindTest, IsListedInASystemTable) {
  // An amendment shows only as the built-in object that it is about.
  if (GetParam() == ObjectKind::amendment) return;
  const auto cluster = new_cluster();
  const catalog::Object* table = cluster->system_objects().find(static_cast<Oid>(class_of(GetParam())));
  ASSERT_NE(table, nullptr);
  ASSERT_NE(table->as<catalog::Relation>(), nullptr);
  EXPECT_EQ(table->as<catalog::Relation>()->column(1).name, GetParam() == ObjectKind::large_object ? "loid" : "oid");
}

TEST_P(ObjectKindTest, HasWhatItsHomeNeeds) {
  EXPECT_EQ(kind.add_dependencies != nullptr, kind.home != Home::nowhere);
  EXPECT_EQ(kind.copy != nullptr, is_whole_object);
  EXPECT_EQ(kind.add_parts != nullptr, kind.home == Home::holder);
  EXPECT_TRUE(kind.exists != nullptr || kind.home != Home::nowhere);
  EXPECT_TRUE(commands.detach != nullptr || kind.home != Home::holder);
  EXPECT_NE(commands.describe, nullptr);
}

TEST_P(ObjectKindTest, GivesEverybodyOnlyWhatCanBeGranted) {
  EXPECT_EQ(kind.public_privileges & ~kind.privileges, 0);
  // A large object's owner and privileges are in a row, and not in the catalog.
  if (GetParam() == ObjectKind::large_object) return;
  EXPECT_TRUE(kind.privileges == 0 || (is_whole_object && kind.has_owner));
}

TEST_P(ObjectKindTest, TakesTheStatementsThatCanNameIt) {
  const bool is_named = !commands.words.empty();
  EXPECT_EQ(commands.find != nullptr, is_named);
  EXPECT_EQ(commands.comment != nullptr, is_named);
  if (!is_named) return;
  EXPECT_TRUE(kind.has_owner || commands.require_control != nullptr);
  if (kind.home != Home::schema) return;
  EXPECT_NE(commands.move, nullptr);
  EXPECT_EQ(commands.change_owner != nullptr, kind.has_owner);
}

INSTANTIATE_TEST_SUITE_P(Rows, ObjectKindTest, testing::ValuesIn(catalog::object_kinds),
                         [](const testing::TestParamInfo<ObjectKind>& row) {
                           std::string name(catalog::kind_of(row.param).noun);
                           std::ranges::replace_if(name, [](char letter) { return letter < 'a'; }, '_');
                           return name;
                         });

TEST(ObjectKindsTest, NoWordNamesTwoKinds) {
  std::set<int> taken;
  for (const ObjectKind kind : catalog::object_kinds) {
    for (int word = 0; word < ddl::Words::limit; ++word) {
      if (!ddl::commands_of(kind).words.has(static_cast<syntax::ddl::ObjectType>(word))) continue;
      EXPECT_TRUE(taken.insert(word).second) << catalog::kind_of(kind).noun;
    }
  }
}

}  // namespace
}  // namespace pgwisp
