#include <algorithm>

#include "catalog/operator_classes.h"
#include "sql/system/expression_reference.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// `pg_constraint`, of tables and of domains.
namespace pgwisp::system_tables {
namespace {

using catalog::Constraint;
using catalog::ConstraintKind;
using catalog::Relation;

/// The `=` that takes the two types as they are, or else the one of the left type; none for a user's type.
Oid equality_operator(const catalog::Transaction& catalog, Oid left_type, Oid right_type) {
  const auto operand = [&](Oid type) {
    const auto* usual = default_operator_class(catalog, oid::btree_method, catalog.base_type(type));
    return usual != nullptr ? usual->type : type;
  };
  const Oid left = operand(left_type);
  const Oid across = catalog::comparison_operator(Comparison::equal, left, operand(right_type));
  return across != oid::none ? across : catalog::comparison_operator(Comparison::equal, left, left);
}

void set_foreign_key(SystemRows& rows, const Relation& table, const Constraint& constraint) {
  const catalog::ForeignKey& key = constraint.references;
  const Relation& referenced = rows.catalog().relation(key.table);
  std::vector<Oid> across;
  std::vector<Oid> among_referenced;
  std::vector<Oid> among_referencing;
  for (std::size_t index = 0; index < key.columns.size(); ++index) {
    const Oid parent = referenced.column(key.columns[index]).type.oid;
    const Oid child = table.column(constraint.columns[index]).type.oid;
    if (constraint.has_period) {
      const std::vector<catalog::IndexKey>& keys = rows.catalog().relation(constraint.index).index.keys;
      across.push_back(std::ranges::find(keys, key.columns[index], &catalog::IndexKey::column)->exclusion_operator);
      among_referenced = among_referencing = across;
      continue;
    }
    across.push_back(equality_operator(rows.catalog(), parent, child));
    among_referenced.push_back(equality_operator(rows.catalog(), parent, parent));
    among_referencing.push_back(equality_operator(rows.catalog(), child, child));
  }
  rows.set({{"confrelid", key.table},
            {"confupdtype", key.on_update},
            {"confdeltype", key.on_delete},
            {"confmatchtype", key.match_full ? 'f' : 's'},
            {"confkey", key.columns},
            {"conpfeqop", across},
            {"conppeqop", among_referenced},
            {"conffeqop", among_referencing},
            {"confdelsetcols", Cell::unless_empty(key.delete_sets)}});
}

void set_exclusion(SystemRows& rows, const Constraint& constraint) {
  const std::vector<catalog::IndexKey>& keys = rows.catalog().relation(constraint.index).index.keys;
  std::vector<Oid> operators;
  operators.reserve(keys.size());
  for (const catalog::IndexKey& key : keys) operators.push_back(key.exclusion_operator);
  rows.set({{"conexclop", operators}});
}

void add_constraint(SystemRows& rows, const catalog::Object& holder, const Constraint& constraint) {
  const auto* table = holder.as<Relation>();
  const bool is_check = constraint.kind == ConstraintKind::check;
  if (constraint.kind == ConstraintKind::foreign_key) {
    set_foreign_key(rows, *table, constraint);
  } else {
    rows.set({{"confupdtype", ' '}, {"confdeltype", ' '}, {"confmatchtype", ' '}});
  }
  if (constraint.kind == ConstraintKind::exclusion ||
      (constraint.has_period && constraint.kind != ConstraintKind::foreign_key))
    set_exclusion(rows, constraint);
  const ExpressionReference check{ExpressionReference::check, holder.oid, constraint.oid};
  rows.add({{"oid", constraint.oid},
            {"conname", constraint.name},
            {"connamespace", holder.schema},
            {"contype", constraint.kind},
            {"condeferrable", constraint.deferrable},
            {"condeferred", constraint.initially_deferred},
            {"conenforced", constraint.enforced},
            {"conperiod", constraint.has_period},
            {"convalidated", constraint.validated},
            {table != nullptr ? "conrelid" : "contypid", holder.oid},
            {"conindid", constraint.index},
            {"conparentid", constraint.parent},
            {"conislocal", constraint.is_local},
            {"coninhcount", constraint.inherited_count},
            {"connoinherit", constraint.no_inherit || constraint.kind == ConstraintKind::trigger},
            {"conkey", Cell::unless_empty(constraint.columns)},
            {"conbin", Cell::when(is_check, check.text())}});
}

void add_constraints(SystemRows& rows, const catalog::Object* holder) {
  if (holder == nullptr) return;
  if (const auto* table = holder->as<Relation>()) {
    for (const Constraint& constraint : table->constraints) add_constraint(rows, *holder, constraint);
  } else if (const auto* domain = holder->as<catalog::UserType>()) {
    for (const Constraint& constraint : domain->constraints) add_constraint(rows, *holder, constraint);
  }
}

void pg_constraint(SystemRows& rows) {
  const catalog::Catalog& stored = rows.catalog().objects();
  if (const auto constraint = rows.key_oid("oid")) return add_constraints(rows, stored.find_holder(*constraint));
  // A key of zero asks for the constraints of the other kind of holder.
  const Oid holder = rows.key_oid("conrelid").value_or(rows.key_oid("contypid").value_or(oid::none));
  if (holder != oid::none) return add_constraints(rows, stored.find(holder));
  for (const auto kind : {catalog::ObjectKind::relation, catalog::ObjectKind::type}) {
    for (const catalog::Object* object : stored.all(kind)) add_constraints(rows, object);
  }
}

constexpr SystemTable constraint_tables[] = {
    {2606, "pg_constraint", 10003, 10002,
     "*oid oid, conname name, connamespace oid, contype char, condeferrable bool, condeferred bool, "
     "conenforced bool since 18, convalidated bool, *conrelid oid, *contypid oid, conindid oid, conparentid oid, "
     "confrelid oid, confupdtype char, confdeltype char, confmatchtype char, conislocal bool, "
     "coninhcount int4 until 15, coninhcount int2 since 16, connoinherit bool, conperiod bool since 18, "
     "conkey _int2?, confkey _int2?, conpfeqop _oid?, conppeqop _oid?, conffeqop _oid?, confdelsetcols _int2?, "
     "conexclop _oid?, conbin pg_node_tree?",
     pg_constraint, 80},
};

}  // namespace

constinit const Group constraints = constraint_tables;

}  // namespace pgwisp::system_tables
