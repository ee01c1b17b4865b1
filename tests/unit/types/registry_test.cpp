#include <gtest/gtest.h>

#include "base/sql_error.h"
#include "tests/modules.h"
#include "types/define.h"
#include "types/extension.h"
#include "types/registry/function_index.h"
#include "types/registry/type_index.h"

namespace pgwisp {
namespace {

std::int32_t first_of_two(std::int32_t first, std::int32_t) { return first; }

/// The server's built-ins and one more module, as a family or as an extension.
class RegistryTest : public testing::Test {
 protected:
  registry::Assembly with_family() {
    registry::Assembly assembly = all_modules();
    assembly.families.emplace_back(modules);
    return assembly;
  }
  registry::Assembly with_extension() {
    registry::Assembly assembly = all_modules();
    assembly.extensions.push_back(&extension);
    return assembly;
  }
  static std::string refusal(const registry::Assembly& assembly) {
    try {
      registry::check(assembly);
    } catch (const SqlError& error) {
      return error.what();
    }
    return "";
  }

  Module module;
  std::array<const Module*, 1> modules{&module};
  ExtensionDescriptor extension{.name = "sample", .modules = modules};
};

TEST_F(RegistryTest, TheServersBuiltinsDoNotCollide) { EXPECT_EQ(refusal(all_modules()), ""); }

TEST_F(RegistryTest, ANewFunctionFindsItsOidByItsSignature) {
  const std::array functions{function<first_of_two>("loread"), function<first_of_two>("unheard_of")};
  module.functions = functions;
  const registry::FunctionIndex index({.families = {modules}});
  EXPECT_EQ(index.functions_named("loread")[0].oid, 954U);
  EXPECT_GE(index.functions_named("unheard_of")[0].oid, 7000U);
}

TEST_F(RegistryTest, TwoFunctionsCannotShareAnOidOrASignature) {
  const std::array again{function<first_of_two>("int4pl")};
  module.functions = again;
  EXPECT_EQ(refusal(with_family()), "the built-ins int4pl and int4pl both have OID 177");
  EXPECT_EQ(refusal(with_extension()), "");
  const std::array twins{function<first_of_two>("twin"), function<first_of_two>("twin")};
  module.functions = twins;
  EXPECT_EQ(refusal(with_extension()), "the built-in twin is defined twice");
}

TEST_F(RegistryTest, NorCanOperatorsCastsOrClasses) {
  const std::array plus{function<first_of_two>("other_plus").as_operator("+")};
  module = {.functions = plus};
  EXPECT_EQ(refusal(with_family()), "the built-ins + and + both have OID 551");
  EXPECT_EQ(refusal(with_extension()), "the built-in + is defined twice");
  const RelabelCast casts[] = {{oid::int4, oid::int8, CastContext::implicit}};
  module = {.relabel_casts = casts};
  EXPECT_EQ(refusal(with_family()), "the built-in cast from 23 to 20 is defined twice");
  const BuiltinClass classes[] = {{1978, oid::btree_method, "other_ops", oid::int4, 1976}};
  module = {.classes = classes};
  EXPECT_EQ(refusal(with_family()), "the built-ins int4_ops and other_ops both have OID 1978");
}

TEST_F(RegistryTest, AnExtensionCanHaveManyTypesIfTheirOidsAreFree) {
  std::deque<std::string> names;
  std::vector<Type> types;
  for (std::uint16_t number = 1000; number < 1200; number += 2) {
    types.push_back({.oid = extension_type_oid(number),
                     .name = names.emplace_back(fmt::format("sample{}", number)),
                     .array = extension_type_oid(number + 1),
                     .ops = &registry::ops_of(oid::text)});
  }
  module.types = types;
  EXPECT_EQ(refusal(with_extension()), "");
  const registry::TypeIndex index(with_extension());
  EXPECT_EQ(index.find(extension_type_oid(1199))->name, "_sample1198");
  EXPECT_EQ(index.find("sample1198")->extension, "sample");

  types.back().oid = registry::find_type("citext")->oid;
  EXPECT_EQ(refusal(with_extension()), "the built-ins citext and sample1198 both have OID 16385");
}

}  // namespace
}  // namespace pgwisp
