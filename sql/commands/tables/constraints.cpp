#include "sql/commands/tables/constraints.h"

#include "catalog/objects/changes.h"
#include "catalog/operator_classes.h"
#include "sql/commands/external/foreign_tables.h"
#include "sql/commands/naming.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/exclusions.h"
#include "sql/commands/tables/indexes.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/not_null.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

using ConstraintForm = ast::Constraint::Form;

int key_column(const Relation& table, std::string_view name, const ast::Constraint& written) {
  if (const int number = table.find_column(name); number != 0) return number;
  if (is_system_column(table, name))
    throw SqlError(SqlState::feature_not_supported, "index creation on system columns is not supported");
  throw SqlError(SqlState::undefined_column, "column \"{}\" named in key does not exist", name).at(written.location);
}

void require_period_key(const Command& command, const Relation& table, const ast::Constraint& written) {
  for (const std::string_view name : written.columns) key_column(table, name, written);
  require_period_type(command, table.column(table.find_column(written.columns.back())), written.location);
  if (written.columns.size() < 2)
    throw SqlError(SqlState::syntax_error, "constraint using WITHOUT OVERLAPS needs at least two columns");
}

void require_usable_for_key(const Command& command, const Relation& index, const Relation& table) {
  if (!index.is_index()) throw wrong_kind(index, "an index");
  const catalog::IndexDefinition& definition = index.index;
  if (definition.constraint != oid::none)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "index \"{}\" is already associated with a constraint",
                   index.name);
  if (definition.table != table.oid)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "index \"{}\" does not belong to table \"{}\"",
                   index.name, table.name);
  if (!definition.valid)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "index \"{}\" is not valid", index.name);
  const auto is_plain = [&](const catalog::IndexKey& key) {
    return key.column != 0 && key.order == bound::SortOrder() && !has_other_than_default_class(command.catalog, key) &&
           key.collation == table.column(key.column).type.collation;
  };
  if (!definition.unique) throw wrong_kind(index, "a unique index");
  if (definition.predicate || !std::ranges::all_of(definition.keys, is_plain))
    throw wrong_kind(index, "a unique index of whole columns in their default order");
}

void require_key_columns_fit(Command& command, const Relation& table, const catalog::IndexDefinition& index,
                             bool only) {
  if (!changes::named_not_null.apply()) return;
  for (const catalog::IndexKey& key : index.keys) require_not_null_for_key(command, table, key.column, only);
}

void make_key_column_not_null(Command& command, Oid oid, int column, bool only) {
  if (!changes::named_not_null.apply()) return set_not_null(command, oid, column, only);
  const Relation& table = command.catalog.relation(oid);
  if (table.not_null_constraint(column) == nullptr) add_not_null(command, oid, {table.column(column).name}, false);
}

/// ADD CONSTRAINT ... USING INDEX.
void adopt_index(Command& command, const Relation& table, const ast::Constraint& written, bool only) {
  if (table.is_partitioned())
    throw SqlError(SqlState::feature_not_supported,
                   "ALTER TABLE / ADD CONSTRAINT USING INDEX is not supported on partitioned tables");
  const Object* found = command.catalog.find(ObjectKind::relation, table.schema, written.existing_index);
  if (found == nullptr)
    throw SqlError(SqlState::undefined_object, "index \"{}\" does not exist", written.existing_index)
        .at(written.location);
  require_usable_for_key(command, *found->as<Relation>(), table);
  if (written.form == ConstraintForm::primary_key) {
    require_key_columns_fit(command, table, found->as<Relation>()->index, only);
    if (found->as<Relation>()->index.nulls_not_distinct && changes::primary_keys_have_distinct_nulls.apply())
      throw SqlError(SqlState::invalid_table_definition, "primary keys cannot use NULLS NOT DISTINCT indexes");
  }
  const std::string_view name = written.name.empty() ? written.existing_index : written.name;
  require_free_constraint_name(table, name);
  if (name != found->name) {
    command.notify({SqlState::successful_completion,
                    "ALTER TABLE / ADD CONSTRAINT USING INDEX will rename index \"{}\" to \"{}\"", found->name, name});
    claim_name(command, ObjectKind::relation, table.schema, name);
  }
  const Constraint key = key_constraint(command, command.change<Relation>(found->oid, [&](Relation& index) {
    index.name = name;
    index.index.primary = written.form == ConstraintForm::primary_key;
    index.index.constraint = command.catalog.new_oid();
    index.index.deferrable = written.deferrable;
    index.index.initially_deferred = written.initially_deferred;
  }));
  command.change<Relation>(table.oid, [&](Relation& changed) { changed.constraints.push_back(key); });
  if (written.form != ConstraintForm::primary_key) return;
  for (const int column : key.columns) make_key_column_not_null(command, table.oid, column, only);
}

void add_key(Command& command, Oid table_oid, const ast::Constraint& written, Adding adding) {
  const Relation& table = command.catalog.relation(table_oid);
  const bool is_new_table = adding == Adding::to_new_table;
  const bool only = adding == Adding::to_table_only;
  const bool is_primary = written.form == ConstraintForm::primary_key;
  for (const std::string_view name : is_primary && !is_new_table ? written.columns : syntax::Names())
    column_number(table, name);
  if (is_primary) require_no_primary_key(table);
  if (!written.existing_index.empty()) {
    if (is_new_table)
      throw SqlError(SqlState::feature_not_supported, "cannot use an existing index in CREATE TABLE")
          .at(written.location);
    return adopt_index(command, table, written, only);
  }
  NewIndex index{.name = std::string(written.name),
                 .definition = {.method = written.has_period ? "gist" : "btree",
                                .unique = !written.has_period,
                                .nulls_not_distinct = written.nulls_not_distinct,
                                .primary = is_primary,
                                .without_overlaps = written.has_period,
                                .deferrable = written.deferrable,
                                .initially_deferred = written.initially_deferred},
                 .is_constraint = true,
                 .options = written.options,
                 .only = only};
  if (written.has_period) require_period_key(command, table, written);
  for (const std::string_view name : written.columns) {
    if (std::ranges::count(index.column_names, name) != 0)
      throw SqlError(SqlState::duplicate_column, "column \"{}\" appears twice in {} constraint", name,
                     is_primary ? "primary key" : "unique")
          .at(written.location);
    add_key_column(command, index, table, key_column(table, name, written));
  }
  if (written.has_period) exclude_overlaps(command, index.definition);
  if (is_primary) require_key_columns_fit(command, table, index.definition, only);
  for (const std::string_view name : written.included_columns) {
    index.definition.included_columns.push_back(key_column(table, name, written));
    index.column_names.emplace_back(name);
  }
  if (!is_new_table) {
    catalog::require_privilege(command.catalog, command.catalog.role(),
                               command.catalog.get<catalog::Schema>(table.schema), catalog::privilege::create);
  }
  if (!index.name.empty()) {
    claim_name(command, ObjectKind::relation, table.schema, index.name);
    require_free_constraint_name(table, index.name);
  }
  create_index(command, table_oid, std::move(index));
  if (!is_primary) return;
  for (const std::string_view name : written.columns)
    make_key_column_not_null(command, table_oid, table.find_column(name), only);
}

bool is_same_key(const ast::Constraint& left, const ast::Constraint& right) {
  return std::ranges::equal(left.columns, right.columns) && left.has_period == right.has_period &&
         std::ranges::equal(left.included_columns, right.included_columns) &&
         left.nulls_not_distinct == right.nulls_not_distinct && left.deferrable == right.deferrable &&
         left.initially_deferred == right.initially_deferred;
}

/// The primary key first. A unique constraint that repeats a key gives it only its name.
std::vector<ast::Constraint> distinct_keys(const std::vector<const ast::Constraint*>& constraints) {
  std::vector<ast::Constraint> keys;
  for (const ConstraintForm form : {ConstraintForm::primary_key, ConstraintForm::unique}) {
    for (const ast::Constraint* constraint : constraints) {
      if (constraint->form != form) continue;
      const auto same =
          std::ranges::find_if(keys, [&](const ast::Constraint& key) { return is_same_key(key, *constraint); });
      if (form == ConstraintForm::primary_key || same == keys.end()) {
        keys.push_back(*constraint);
      } else if (same->name.empty()) {
        same->name = constraint->name;
      }
    }
  }
  return keys;
}

}  // namespace

void add_constraints(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints,
                     Adding adding) {
  if (command.catalog.relation(table).is_foreign()) require_only_checks(constraints);
  add_checks(command, table, constraints, adding);
  add_keys(command, table, constraints, adding);
}

void add_keys(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints, Adding adding,
              const std::function<void()>& between) {
  for (const ast::Constraint& key : distinct_keys(constraints)) add_key(command, table, key, adding);
  add_exclusions(command, table, constraints, adding);
  if (between) between();
  for (const ast::Constraint* constraint : constraints) {
    if (constraint->form == ConstraintForm::foreign_key) add_foreign_key(command, table, *constraint, adding);
  }
}

void require_free_constraint_name(const Relation& table, std::string_view name) {
  if (table.find_constraint(name) != nullptr)
    throw SqlError(SqlState::duplicate_object, "constraint \"{}\" for relation \"{}\" already exists", name,
                   table.name);
}

void require_no_primary_key(const Relation& table) {
  if (table.primary_key() != nullptr)
    throw SqlError(SqlState::invalid_table_definition, "multiple primary keys for table \"{}\" are not allowed",
                   table.name);
}

const Constraint& constraint_named(const Relation& table, std::string_view name) {
  if (const Constraint* constraint = table.find_constraint(name)) return *constraint;
  throw SqlError(SqlState::undefined_object, "constraint \"{}\" of relation \"{}\" does not exist", name, table.name);
}

void set_not_null(Command& command, Oid table_oid, int column, bool only) {
  if (changes::named_not_null.apply()) return set_named_not_null(command, table_oid, column, only);
  const Relation& table = command.catalog.relation(table_oid);
  const std::string& name = table.column(column).name;
  std::vector<Oid> tables;
  // The partitions of a NOT NULL column are so too, and need no lock.
  if (table.is_partitioned() ? !table.column(column).not_null : !only) tables = altered_descendants(command, table);
  tables.insert(tables.begin(), table_oid);
  for (const Oid oid : tables) {
    const Relation& member = command.catalog.relation(oid);
    const int number = member.find_column(name);
    if (member.column(number).not_null) continue;
    if (only && oid != table_oid) {
      throw SqlError(SqlState::invalid_table_definition, "constraint must be added to child tables too")
          .detail(R"(Column "{}" of relation "{}" is not already NOT NULL.)", name, member.name)
          .hint("Do not specify the ONLY keyword.");
    }
    validate_not_null(command.context, member, number);
    command.change<Relation>(oid, [&](Relation& changed) { changed.column(number).not_null = true; });
  }
}

}  // namespace pgwisp::ddl
