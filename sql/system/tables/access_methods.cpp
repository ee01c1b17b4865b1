#include <set>

#include "sql/system/operator_classes.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/registry.h"

/// The tables that describe index methods, and the operators that they serve.
namespace pgwisp::system_tables {
namespace {

void pg_am(SystemRows& rows) {
  for (const AccessMethod& method : all_access_methods()) {
    rows.add({{"oid", method.oid}, {"amname", method.name}, {"amtype", method.name == "heap" ? 't' : 'i'}});
  }
}

void pg_opclass(SystemRows& rows) {
  for (const OperatorClass& operator_class : operator_classes()) {
    const Oid schema = schema_of_class(rows.catalog(), operator_class);
    if (schema == oid::none) continue;
    rows.add({{"oid", operator_class.oid},
              {"opcmethod", operator_class.method},
              {"opcname", operator_class.name},
              {"opcnamespace", schema},
              {"opcowner", catalog::bootstrap_superuser},
              {"opcfamily", operator_class.family},
              {"opcintype", operator_class.type},
              {"opcdefault", operator_class.is_default}});
  }
}

void pg_opfamily(SystemRows& rows) {
  std::set<Oid> listed;
  for (const OperatorClass& member : operator_classes()) {
    const Oid schema = schema_of_class(rows.catalog(), member);
    if (schema == oid::none || !listed.insert(member.family).second) continue;
    rows.add({{"oid", member.family},
              {"opfmethod", member.method},
              {"opfname", member.family_name.empty() ? member.name : member.family_name},
              {"opfnamespace", schema},
              {"opfowner", catalog::bootstrap_superuser}});
  }
}

/// The family that both of the operator's types have by default under the method, or none.
Oid common_family(Oid method, const Builtin& builtin) {
  const OperatorClass* left = default_operator_class(method, builtin.parameters[0]);
  const OperatorClass* right = default_operator_class(method, builtin.parameters[1]);
  return left != nullptr && right != nullptr && left->family == right->family ? left->family : oid::none;
}

void pg_amop(SystemRows& rows) {
  Oid next_oid = 10300;
  for (const Oid method : {btree_method, hash_method}) {
    for (const auto& [oid, builtin] : registry::functions()) {
      const Comparison comparison = builtin->comparison;
      if (comparison == Comparison::none || comparison == Comparison::not_equal) continue;
      const Oid family = common_family(method, *builtin);
      if (family == oid::none || (method == hash_method && comparison != Comparison::equal)) continue;
      if (rows.catalog().schema_of(rows.catalog().routine(oid)) == oid::none) continue;
      rows.add({{"oid", next_oid++},
                {"amopfamily", family},
                {"amoplefttype", builtin->parameters[0]},
                {"amoprighttype", builtin->parameters[1]},
                {"amopstrategy", method == hash_method ? 1 : static_cast<int>(comparison)},
                {"amoppurpose", 's'},
                {"amopopr", oid},
                {"amopmethod", method}});
    }
  }
}

/// Indexes compare through `TypeOps` rather than through SQL functions, so `pg_amproc` is empty.
constexpr SystemTable access_method_tables[] = {
    {2601, "pg_am", 10015, 10014, "oid oid, amname name, amhandler regproc, amtype char", pg_am, 7},
    {2616, "pg_opclass", 10013, 10012,
     "oid oid, opcmethod oid, opcname name, opcnamespace oid, opcowner oid, opcfamily oid, opcintype oid, "
     "opcdefault bool, opckeytype oid",
     pg_opclass, 90},
    {2753, "pg_opfamily", 10011, 10010, "oid oid, opfmethod oid, opfname name, opfnamespace oid, opfowner oid",
     pg_opfamily, 70},
    {2602, "pg_amop", 10017, 10016,
     "oid oid, amopfamily oid, amoplefttype oid, amoprighttype oid, amopstrategy int2, amoppurpose char, "
     "amopopr oid, amopmethod oid, amopsortfamily oid",
     pg_amop, 350},
    {2603, "pg_amproc", 10019, 10018,
     "oid oid, amprocfamily oid, amproclefttype oid, amprocrighttype oid, amprocnum int2, amproc regproc"},
};

}  // namespace

constinit const Group access_methods = access_method_tables;

}  // namespace pgwisp::system_tables
