#include <algorithm>
#include <set>

#include "catalog/kinds/dependencies.h"
#include "catalog/objects/user_type.h"
#include "catalog/privileges.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

/// The views that say what routines and generated columns read.
namespace pgwisp::system_tables {
namespace {

using catalog::Relation;
using catalog::Routine;

/// Visits each routine with each of the user's own objects of a kind that it needs, and with each such column.
template <class Used, class Visit>
void for_each_use(SystemRows& rows, bool by_column, const Visit& visit) {
  for (const Routine* routine : rows.catalog().objects().all<Routine>()) {
    std::set<std::pair<Oid, int>> uses;
    for (const catalog::Dependency& dependency : catalog::dependencies_of(*routine))
      uses.emplace(dependency.referenced.oid, by_column ? dependency.referenced.column : 0);
    for (const auto& [oid, column] : uses) {
      const Used* used = rows.catalog().find<Used>(oid);
      if (used != nullptr && is_owned(rows, *used) && (column != 0) == by_column) visit(*routine, *used, column);
    }
  }
}

void set_routine(SystemRows& rows, const Routine& routine) {
  set_name(rows, "specific", routine.schema, specific_name(routine));
  set_name(rows, "routine", routine);
}

template <bool ByColumn>
void routine_table_usage(SystemRows& rows) {
  for_each_use<Relation>(rows, ByColumn, [&](const Routine& routine, const Relation& table, int column) {
    if (!is_table_or_view(table)) return;
    set_routine(rows, routine);
    set_name(rows, "table", table);
    if (column != 0) rows.set({{"column_name", table.column(column).name}});
    rows.add({});
  });
}

void routine_sequence_usage(SystemRows& rows) {
  for_each_use<Relation>(rows, false, [&](const Routine& routine, const Relation& sequence, int) {
    if (sequence.kind != catalog::RelationKind::sequence) return;
    set_routine(rows, routine);
    set_name(rows, "sequence", sequence);
    rows.add({});
  });
}

void routine_routine_usage(SystemRows& rows) {
  for_each_use<Routine>(rows, false, [&](const Routine& routine, const Routine& called, int) {
    set_name(rows, "specific", routine.schema, specific_name(routine));
    set_name(rows, "routine", rows.catalog().schema_of(called), specific_name(called));
    rows.add({});
  });
}

void column_column_usage(SystemRows& rows) {
  for (const Relation* table : rows.user_relations({}, "table_name")) {
    if (!is_owned(rows, *table)) continue;
    for (const auto& [dependent, read, kind] : catalog::dependencies_of(*table)) {
      if (dependent.object_class != catalog::ObjectClass::column_default || kind != catalog::DependencyKind::normal ||
          read.oid != table->oid || read.column == 0)
        continue;
      const auto generated = std::ranges::find(table->columns, dependent.oid, &catalog::Column::default_oid);
      set_name(rows, "table", *table);
      rows.add({{"column_name", table->column(read.column).name}, {"dependent_column", generated->name}});
    }
  }
}

/// Visits each of the user's own routines that a part of the object calls.
template <class Visit>
void for_each_callee(SystemRows& rows, const catalog::Object& object, catalog::ObjectClass part, const Visit& visit) {
  std::set<std::pair<Oid, Oid>> seen;
  for (const auto& [dependent, used, kind] : catalog::dependencies_of(object)) {
    if (dependent.object_class != part || used.object_class != catalog::ObjectClass::routine) continue;
    const Routine& routine = rows.catalog().routine(used.oid);
    if (!is_owned(rows, routine) || !seen.emplace(dependent.oid, used.oid).second) continue;
    visit(dependent.oid);
    set_name(rows, "specific", rows.catalog().schema_of(routine), specific_name(routine));
    rows.add({});
  }
}

void view_routine_usage(SystemRows& rows) {
  for (const Relation* view : rows.user_relations()) {
    if (view->kind == catalog::RelationKind::view)
      for_each_callee(rows, *view, catalog::ObjectClass::rule, [&](Oid) { set_name(rows, "table", *view); });
  }
}

void check_constraint_routine_usage(SystemRows& rows) {
  const auto add_all = [&](const catalog::Object& holder, const std::vector<catalog::Constraint>& constraints) {
    for_each_callee(rows, holder, catalog::ObjectClass::constraint, [&](Oid check) {
      set_name(rows, "constraint", holder.schema,
               std::ranges::find(constraints, check, &catalog::Constraint::oid)->name);
    });
  };
  for (const Relation* table : rows.user_relations()) add_all(*table, table->constraints);
  for (const auto* type : rows.catalog().objects().all<catalog::UserType>()) add_all(*type, type->constraints);
}

void domain_udt_usage(SystemRows& rows) {
  const catalog::Transaction& catalog = rows.catalog();
  for (const auto* domain : rows.objects<catalog::UserType>()) {
    if (domain->type.kind != TypeKind::domain) continue;
    const auto* own_base = catalog.find<catalog::UserType>(domain->type.element);
    if (own_base != nullptr ? !is_owned(rows, *own_base)
                            : !catalog::has_privileges_of(catalog, catalog.role(), catalog::bootstrap_superuser))
      continue;
    const Type& base = catalog.type(domain->type.element);
    set_name(rows, "udt", catalog.schema_of(base), base.name);
    set_name(rows, "domain", *domain);
    rows.add({});
  }
}

constexpr SystemTable usage_views[] = {
    {13275, "column_column_usage", 13277, 13276,
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "column_name sql_identifier, dependent_column sql_identifier",
     column_column_usage, 10},
    {13348, "routine_column_usage", 13350, 13349,
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "routine_catalog sql_identifier, routine_schema sql_identifier, routine_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier, column_name sql_identifier",
     routine_table_usage<true>, 10},
    {13362, "routine_routine_usage", 13364, 13363,
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "routine_catalog sql_identifier, routine_schema sql_identifier, routine_name sql_identifier",
     routine_routine_usage, 10},
    {13367, "routine_sequence_usage", 13369, 13368,
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "routine_catalog sql_identifier, routine_schema sql_identifier, routine_name sql_identifier, "
     "sequence_catalog sql_identifier, sequence_schema sql_identifier, sequence_name sql_identifier",
     routine_sequence_usage, 10},
    {13372, "routine_table_usage", 13374, 13373,
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "routine_catalog sql_identifier, routine_schema sql_identifier, routine_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier",
     routine_table_usage<false>, 10},
    {13473, "view_routine_usage", 13475, 13474,
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier, "
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier",
     view_routine_usage, 10},
    {13255, "check_constraint_routine_usage", 13257, 13256,
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier, "
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier",
     check_constraint_routine_usage, 10},
    {13315, "domain_udt_usage", 13317, 13316,
     "udt_catalog sql_identifier, udt_schema sql_identifier, udt_name sql_identifier, "
     "domain_catalog sql_identifier, domain_schema sql_identifier, domain_name sql_identifier",
     domain_udt_usage, 10},
};

}  // namespace

constinit const Group standard_usage = usage_views;

}  // namespace pgwisp::system_tables
