#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/partition.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

constexpr Privileges table_privileges = privilege::insert | privilege::select | privilege::update |
                                        privilege::delete_rows | privilege::truncate | privilege::references |
                                        privilege::trigger | privilege::maintain;

void add_class_of_key(const IndexKey& key, DependencyCollector& needs) {
  needs.add({ObjectClass::operator_class, key.searched_class != oid::none ? key.searched_class : key.operator_class});
}

/// Its plain columns are needed by the constraint.
void add_exclusion_needs(const IndexDefinition& index, DependencyCollector& needs) {
  for (const IndexKey& key : index.keys) {
    if (key.column == 0) needs.add_expr(key.expr, index.table, DependencyKind::automatic);
    needs.add({ObjectClass::collation, key.collation});
    add_class_of_key(key, needs);
  }
  needs.add_expr(index.predicate, index.table, DependencyKind::automatic);
}

void add_index_needs(const IndexDefinition& index, DependencyCollector& needs) {
  if (index.constraint != oid::none) {
    needs.add({ObjectClass::constraint, index.constraint}, DependencyKind::internal);
    if (index.is_exclusion()) add_exclusion_needs(index, needs);
    needs.begin({ObjectClass::constraint, index.constraint});
    return needs.add_columns(index.table, index.included_columns, DependencyKind::automatic);
  }
  needs.add_columns(index.table, index.included_columns, DependencyKind::automatic);
  for (const IndexKey& key : index.keys) {
    needs.add_expr(key.expr, index.table, DependencyKind::automatic);
    needs.add({ObjectClass::collation, key.collation});
    add_class_of_key(key, needs);
  }
  needs.add_expr(index.predicate, index.table, DependencyKind::automatic);
  if (index.included_columns.empty() && std::ranges::none_of(index.keys, &IndexKey::column))
    needs.add({ObjectClass::relation, index.table}, DependencyKind::automatic);
}

/// A column of the key is inseparable from its table.
void add_partition_key_needs(const Relation& table, DependencyCollector& needs) {
  for (const PartitionKey& key : table.partitioning->keys) {
    needs.begin(address_of(table));
    needs.add({ObjectClass::collation, key.collation});
    needs.add({ObjectClass::operator_class, key.operator_class});
    bound::contains(*key.expr, [&](const bound::Expr& node) {
      if (!node.is<bound::Column>() && node.type.oid != table.row_type) needs.add_node(node);
      return false;
    });
  }
  for (int number = 1; number <= table.column_count(); ++number) {
    needs.begin({ObjectClass::relation, table.oid, number});
    if (table.partitioning->reads(number)) needs.add(address_of(table), DependencyKind::internal);
  }
}

void add_relation_needs(const Object& object, DependencyCollector& needs) {
  const Relation& relation = *object.as<Relation>();
  if (relation.is_index()) {
    if (relation.is_partition) {
      needs.add({ObjectClass::relation, relation.partition_parent()}, DependencyKind::partition_whole);
      needs.add({ObjectClass::relation, relation.index.table}, DependencyKind::partition_table);
    }
    return add_index_needs(relation.index, needs);
  }
  for (const Parent& parent : relation.parents)
    needs.add({ObjectClass::relation, parent.oid},
              relation.is_partition ? DependencyKind::automatic : DependencyKind::normal);
  if (relation.kind == RelationKind::composite_type) {
    needs.add({ObjectClass::type, relation.row_type}, DependencyKind::internal);
  } else {
    needs.add({ObjectClass::schema, relation.schema});
  }
  needs.add({ObjectClass::type, relation.of_type});
  needs.add({ObjectClass::foreign_server, relation.foreign_server});
  needs.add({ObjectClass::relation, relation.sequence.owner_table, relation.sequence.owner_column},
            relation.sequence.is_identity ? DependencyKind::internal : DependencyKind::automatic);
  for (int number = 1; number <= relation.column_count(); ++number) {
    needs.begin({ObjectClass::relation, relation.oid, number});
    needs.add_type(relation.column(number).type);
  }
  if (relation.partitioning != nullptr) add_partition_key_needs(relation, needs);
}

std::string_view relation_noun(const Object& object) { return kind_name(object.as<Relation>()->kind); }

Privileges relation_privileges(const Object& object) {
  const bool is_sequence = object.as<Relation>()->kind == RelationKind::sequence;
  return is_sequence ? privilege::select | privilege::update | privilege::usage : table_privileges;
}

/// The temporary schema is searched too.
bool is_relation_visible(const Transaction& catalog, const Object& object) {
  const Relation* found = catalog.find_relation({.name = object.name});
  return found != nullptr && found->oid == object.oid;
}

void add_key_trigger_oids(const Object& object, std::vector<Oid>& oids) {
  for (const Constraint& constraint : object.as<Relation>()->constraints) {
    if (constraint.recheck.oid != oid::none) oids.push_back(constraint.recheck.oid);
    if (constraint.kind != ConstraintKind::foreign_key) continue;
    for (const KeyTrigger& trigger : constraint.references.triggers) {
      if (trigger.oid != oid::none) oids.push_back(trigger.oid);
    }
  }
}

}  // namespace

constinit const Kind kind_relation{
    .noun = "relation",
    .home = Home::schema,
    .add_dependencies = add_relation_needs,
    .copy = copy_as<Relation>,
    .missing = SqlState::undefined_table,
    .duplicate = SqlState::duplicate_table,
    .is_numerous = true,
    .privileges = table_privileges,
    .noun_of = relation_noun,
    .privileges_of = relation_privileges,
    .is_visible = is_relation_visible,
    .add_inner_oids = add_key_trigger_oids,
};

}  // namespace pgwisp::catalog
