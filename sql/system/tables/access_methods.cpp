#include "catalog/operator_classes.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/index_method.h"

/// The tables that describe index methods, and the operators that they serve.
namespace pgwisp::system_tables {
namespace {

using catalog::OperatorClass;

void pg_am(SystemRows& rows) {
  rows.add({{"oid", heap_access_method}, {"amname", "heap"}, {"amtype", 't'}});
  for (const IndexMethod& method : index_methods()) {
    if (has_access_method(rows.catalog(), method.oid))
      rows.add({{"oid", method.oid}, {"amname", method.name}, {"amtype", 'i'}});
  }
}

void pg_opclass(SystemRows& rows) {
  for (const OperatorClass* operator_class : rows.objects<OperatorClass>()) {
    rows.add({{"oid", operator_class->oid},
              {"opcmethod", operator_class->method},
              {"opcname", operator_class->name},
              {"opcnamespace", rows.catalog().schema_of(*operator_class)},
              {"opcowner", operator_class->owner},
              {"opcfamily", operator_class->family},
              {"opcintype", operator_class->type},
              {"opcdefault", operator_class->is_default},
              {"opckeytype", operator_class->stored_type}});
  }
}

void pg_opfamily(SystemRows& rows) {
  for (const auto* family : rows.objects<catalog::OperatorFamily>()) {
    rows.add({{"oid", family->oid},
              {"opfmethod", family->method},
              {"opfname", family->name},
              {"opfnamespace", rows.catalog().schema_of(*family)},
              {"opfowner", family->owner}});
  }
}

/// The family that both of the operator's types have by default under the method, or none.
Oid common_family(const catalog::Transaction& catalog, Oid method, const catalog::Operator& member) {
  const OperatorClass* left = default_operator_class(catalog, method, catalog.base_type(member.left));
  const OperatorClass* right = default_operator_class(catalog, method, catalog.base_type(member.right));
  return left != nullptr && right != nullptr && left->family == right->family ? left->family : oid::none;
}

void pg_amop(SystemRows& rows) {
  Oid next_oid = 10300;
  for (const Oid method : {oid::btree_method, oid::hash_method}) {
    for (const auto* member : rows.objects<catalog::Operator>()) {
      if (!member->is_system()) continue;
      const Comparison comparison = rows.catalog().routine(member->function).comparison();
      if (comparison == Comparison::none || comparison == Comparison::not_equal) continue;
      const Oid family = common_family(rows.catalog(), method, *member);
      if (family == oid::none || (method == oid::hash_method && comparison != Comparison::equal)) continue;
      rows.add({{"oid", next_oid++},
                {"amopfamily", family},
                {"amoplefttype", member->left},
                {"amoprighttype", member->right},
                {"amopstrategy", method == oid::hash_method ? 1 : static_cast<int>(comparison)},
                {"amoppurpose", 's'},
                {"amopopr", member->oid},
                {"amopmethod", method}});
    }
  }
  for (const auto* member : rows.objects<catalog::FamilyOperator>()) {
    rows.add({{"oid", member->oid},
              {"amopfamily", member->family},
              {"amoplefttype", member->left},
              {"amoprighttype", member->right},
              {"amopstrategy", member->number},
              {"amoppurpose", member->sort_family != oid::none ? 'o' : 's'},
              {"amopopr", member->target},
              {"amopmethod", rows.catalog().get<catalog::OperatorFamily>(member->family).method},
              {"amopsortfamily", member->sort_family}});
  }
}

/// Built-in classes compare through `TypeOps` rather than through SQL functions, so it has only users' members.
void pg_amproc(SystemRows& rows) {
  for (const auto* member : rows.objects<catalog::FamilyFunction>()) {
    rows.add({{"oid", member->oid},
              {"amprocfamily", member->family},
              {"amproclefttype", member->left},
              {"amprocrighttype", member->right},
              {"amprocnum", member->number},
              {"amproc", member->target}});
  }
}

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
     "oid oid, amprocfamily oid, amproclefttype oid, amprocrighttype oid, amprocnum int2, amproc regproc", pg_amproc},
};

}  // namespace

constinit const Group access_methods = access_method_tables;

}  // namespace pgwisp::system_tables
