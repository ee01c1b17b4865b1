#include <algorithm>
#include <set>
#include <tuple>

#include "base/sql_error.h"
#include "catalog/objects/changes.h"
#include "sql/deparse/definitions.h"
#include "sql/deparse/deparse.h"
#include "sql/system/changes.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

/// The views of information_schema that describe constraints. NOT NULL counts as a check there.
namespace pgwisp::system_tables {
namespace {

using catalog::Constraint;
using catalog::ConstraintKind;
using catalog::Relation;

/// Holding only SELECT on a table does not show its constraints.
constexpr auto writing_privileges = static_cast<catalog::Privileges>(~catalog::privilege::select);

/// Makes up names for those that are no constraints.
template <class Visit>
void for_each_not_null(const Relation& table, Visit visit) {
  if (changes::named_not_null.apply()) return;
  for (int number = 1; table.is_table() && number <= table.column_count(); ++number) {
    const catalog::Column& column = table.column(number);
    if (column.not_null && !column.dropped)
      visit(fmt::format("{}_{}_{}_not_null", table.schema, table.oid, number), column);
  }
}

bool is_standard(const Constraint& constraint) {
  return constraint.kind != ConstraintKind::trigger && constraint.kind != ConstraintKind::exclusion;
}

bool is_standard_key(const Constraint& constraint) {
  return is_standard(constraint) && constraint.kind != ConstraintKind::check &&
         constraint.kind != ConstraintKind::not_null;
}

std::string_view kind_words(ConstraintKind kind) {
  switch (kind) {
    case ConstraintKind::primary_key: return "PRIMARY KEY";
    case ConstraintKind::unique: return "UNIQUE";
    case ConstraintKind::foreign_key: return "FOREIGN KEY";
    default: return "CHECK";
  }
}

std::string_view action_words(catalog::ReferentialAction action) {
  switch (action) {
    case catalog::ReferentialAction::restrict: return "RESTRICT";
    case catalog::ReferentialAction::cascade: return "CASCADE";
    case catalog::ReferentialAction::set_null: return "SET NULL";
    case catalog::ReferentialAction::set_default: return "SET DEFAULT";
    default: return "NO ACTION";
  }
}

void add_table_constraint(SystemRows& rows, const Relation& table, const Constraint& constraint) {
  set_name(rows, "constraint", table.schema, constraint.name);
  set_name(rows, "table", table);
  if (constraint.kind == ConstraintKind::unique) {
    rows.set({{"nulls_distinct", yes_or_no(!rows.catalog().relation(constraint.index).index.nulls_not_distinct)}});
  }
  rows.add({{"constraint_type", kind_words(constraint.kind)},
            {"is_deferrable", yes_or_no(constraint.deferrable)},
            {"initially_deferred", yes_or_no(constraint.initially_deferred)},
            {"enforced", yes_or_no(constraint.enforced)}});
}

void table_constraints(SystemRows& rows) {
  for (const Relation* table : rows.user_relations({}, "table_name")) {
    if (!table->is_table() || !is_accessible(rows, *table, writing_privileges)) continue;
    for (const Constraint& constraint : table->constraints) {
      if (is_standard(constraint)) add_table_constraint(rows, *table, constraint);
    }
    for_each_not_null(*table,
                      [&](std::string name, auto&) { add_table_constraint(rows, *table, {.name = std::move(name)}); });
  }
}

void key_column_usage(SystemRows& rows) {
  for (const Relation* table : rows.user_relations({}, "table_name")) {
    for (const Constraint& constraint : table->constraints) {
      if (!is_standard_key(constraint)) continue;
      for (std::size_t index = 0; index < constraint.columns.size(); ++index) {
        if (!is_column_accessible(rows, *table, constraint.columns[index])) continue;
        set_name(rows, "constraint", table->schema, constraint.name);
        set_name(rows, "table", *table);
        if (constraint.kind == ConstraintKind::foreign_key) {
          const std::vector<catalog::IndexKey>& keys = rows.catalog().relation(constraint.index).index.keys;
          const auto key = std::ranges::find(keys, constraint.references.columns[index], &catalog::IndexKey::column);
          rows.set({{"position_in_unique_constraint", key - keys.begin() + 1}});
        }
        rows.add({{"column_name", table->column(constraint.columns[index]).name}, {"ordinal_position", index + 1}});
      }
    }
  }
}

void referential_constraints(SystemRows& rows) {
  for (const Relation* table : rows.user_relations()) {
    for (const Constraint& constraint : table->constraints) {
      if (constraint.kind != ConstraintKind::foreign_key || !is_accessible(rows, *table, writing_privileges)) continue;
      const catalog::ForeignKey& key = constraint.references;
      const Relation& referenced = rows.catalog().relation(key.table);
      set_name(rows, "constraint", table->schema, constraint.name);
      if (const auto* unique = referenced.find_constraint(rows.catalog().relation(constraint.index).index.constraint)) {
        set_name(rows, "unique_constraint", referenced.schema, unique->name);
      }
      rows.add({{"match_option", key.match_full ? "FULL" : "NONE"},
                {"update_rule", action_words(key.on_update)},
                {"delete_rule", action_words(key.on_delete)}});
    }
  }
}

/// The table that a constraint is said to use: for a foreign key, the referenced one.
const Relation& used_table(const SystemRows& rows, const Relation& table, const Constraint& constraint) {
  return constraint.kind == ConstraintKind::foreign_key ? rows.catalog().relation(constraint.references.table) : table;
}

void constraint_column_usage(SystemRows& rows) {
  for (const Relation* table : rows.user_relations()) {
    for (const Constraint& constraint : table->constraints) {
      const Relation& used = used_table(rows, *table, constraint);
      if (!is_standard(constraint) || !used.is_table() || !is_owned(rows, used)) continue;
      const bool is_foreign = constraint.kind == ConstraintKind::foreign_key;
      for (const int column : is_foreign ? constraint.references.columns : constraint.columns) {
        if (column < 1) continue;
        set_name(rows, "table", used);
        set_name(rows, "constraint", table->schema, constraint.name);
        rows.add({{"column_name", used.column(column).name}});
      }
    }
  }
}

void constraint_table_usage(SystemRows& rows) {
  for (const Relation* table : rows.user_relations()) {
    for (const Constraint& constraint : table->constraints) {
      const Relation& used = used_table(rows, *table, constraint);
      if (!is_standard_key(constraint) || !is_owned(rows, used)) continue;
      set_name(rows, "table", used);
      set_name(rows, "constraint", table->schema, constraint.name);
      rows.add({});
    }
  }
}

std::string check_clause(SystemRows& rows, const Constraint& constraint, const Relation* table) {
  if (constraint.kind == ConstraintKind::not_null)
    return (table != nullptr ? table->column(constraint.columns.front()).name : "VALUE") + " IS NOT NULL";
  if (changes::bare_check_clauses.apply()) return deparse::expression(rows.context(), *constraint.check, table);
  return deparse::constraint_definition(rows.context(), constraint, table).substr(std::string_view("CHECK ").size());
}

/// By schema, name and clause, in which an inherited check is as its parent's.
using ListedChecks = std::set<std::tuple<Oid, std::string, std::string>>;

void add_checks(SystemRows& rows, const catalog::Object& holder, const std::vector<Constraint>& constraints,
                ListedChecks& listed) {
  for (const Constraint& constraint : constraints) {
    if (constraint.kind != ConstraintKind::check && constraint.kind != ConstraintKind::not_null) continue;
    const std::string clause = check_clause(rows, constraint, holder.as<Relation>());
    if (!changes::repeated_check_rows.apply() && !listed.emplace(holder.schema, constraint.name, clause).second)
      continue;
    set_name(rows, "constraint", holder.schema, constraint.name);
    rows.add({{"check_clause", clause}});
  }
}

void check_constraints(SystemRows& rows) {
  ListedChecks listed;
  for (const Relation* table : rows.user_relations()) {
    if (!is_owned(rows, *table)) continue;
    add_checks(rows, *table, table->constraints, listed);
    for_each_not_null(*table, [&](const std::string& name, const catalog::Column& column) {
      set_name(rows, "constraint", table->schema, name);
      rows.add({{"check_clause", column.name + " IS NOT NULL"}});
    });
  }
  for (const auto* domain : rows.objects<catalog::UserType>()) {
    if (is_owned(rows, *domain)) add_checks(rows, *domain, domain->constraints, listed);
  }
}

void domain_constraints(SystemRows& rows) {
  for (const auto* domain : rows.objects<catalog::UserType>()) {
    if (!has_any_privilege(rows, *domain, catalog::privilege::usage)) continue;
    for (const Constraint& constraint : domain->constraints) {
      set_name(rows, "constraint", domain->schema, constraint.name);
      set_name(rows, "domain", *domain);
      rows.add({{"is_deferrable", "NO"}, {"initially_deferred", "NO"}});
    }
  }
}

constexpr SystemTable constraint_views[] = {
    {13411, "table_constraints", 13413, 13412,
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "constraint_type character_data, is_deferrable yes_or_no, initially_deferred yes_or_no, enforced yes_or_no, "
     "nulls_distinct yes_or_no",
     table_constraints, 200},
    {13329, "key_column_usage", 13331, 13330,
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "column_name sql_identifier, ordinal_position cardinal_number, position_in_unique_constraint cardinal_number",
     key_column_usage, 100},
    {13339, "referential_constraints", 13341, 13340,
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier, "
     "unique_constraint_catalog sql_identifier, unique_constraint_schema sql_identifier, "
     "unique_constraint_name sql_identifier, match_option character_data, update_rule character_data, "
     "delete_rule character_data",
     referential_constraints, 30},
    {13300, "constraint_column_usage", 13302, 13301,
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier, "
     "column_name sql_identifier, constraint_catalog sql_identifier, constraint_schema sql_identifier, "
     "constraint_name sql_identifier",
     constraint_column_usage, 100},
    {13305, "constraint_table_usage", 13307, 13306,
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier, "
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier",
     constraint_table_usage, 80},
    {13260, "check_constraints", 13262, 13261,
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier, "
     "check_clause character_data",
     check_constraints, 150},
    {13310, "domain_constraints", 13312, 13311,
     "constraint_catalog sql_identifier, constraint_schema sql_identifier, constraint_name sql_identifier, "
     "domain_catalog sql_identifier, domain_schema sql_identifier, domain_name sql_identifier, "
     "is_deferrable yes_or_no, initially_deferred yes_or_no",
     domain_constraints, 2},
};

}  // namespace

constinit const Group standard_constraints = constraint_views;

}  // namespace pgwisp::system_tables
