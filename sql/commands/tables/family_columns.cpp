#include "sql/commands/tables/family_columns.h"

#include "catalog/objects/changes.h"
#include "runtime/interrupts.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/alter_column.h"
#include "sql/commands/tables/alter_constraint.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/not_null.h"
#include "sql/commands/tables/partition_identity.h"
#include "sql/commands/tables/partition_keys.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

void refuse_if_partition_key(const Relation& table, int column, std::string_view verb) {
  for (const catalog::IndexKey& key : partition_key_of(table)) {
    if (!reads_column(key.expr, column)) continue;
    throw SqlError(SqlState::invalid_table_definition,
                   R"(cannot {} column "{}" because it is part of the partition key of relation "{}")", verb,
                   table.column(column).name, table.name);
  }
}

/// Compares anew the two sides of each foreign key that has one of the columns, once all the tables have changed.
void rematch_foreign_keys(Command& command, const std::vector<const Relation*>& tables,
                          const std::vector<const ast::AlterAction*>& actions, bool keeps_values) {
  std::set<std::pair<Oid, Oid>> keys;
  for (const Relation* original : tables) {
    const Relation& table = command.catalog.relation(original->oid);
    const auto is_changed = [&](int number) {
      return std::ranges::count(actions, table.column(number).name, &ast::AlterAction::name) != 0;
    };
    for (const Constraint& key : table.constraints) {
      if (key.kind == ConstraintKind::foreign_key && std::ranges::any_of(key.columns, is_changed))
        keys.emplace(table.oid, key.oid);
    }
    for (const auto& [holder, key] : table.referenced_by) {
      if (std::ranges::any_of(command.catalog.relation(holder).find_constraint(key)->references.columns, is_changed))
        keys.emplace(holder, key);
    }
  }
  for (const auto& [holder, constraint] : keys) {
    const Relation& table = command.catalog.open_relation(holder, LockMode::access_exclusive);
    change_constraint(command, holder, constraint, [&](Constraint& key) {
      command.catalog.lock_relation(key.references.table, LockMode::share_row_exclusive);
      const auto converts = [&] {
        return std::ranges::count(key.references.conversions, nullptr) < std::ssize(key.references.conversions);
      };
      const bool converted = converts();
      match_key_types(command, table, key);
      if (keeps_values && !converted && !converts()) return;
      if (key.validated && !table.is_partitioned()) validate_foreign_key(command.context, table, key);
    });
  }
}

}  // namespace

bool FamilyColumns::add(const ast::AlterAction& action) {
  const Relation& before = relation();
  if (before.is_partition) throw SqlError(SqlState::wrong_object_type, "cannot add column to a partition");
  if (before.find_column(action.column.name) != 0) {
    command_.skip_or_raise(action.lenient,
                           {SqlState::duplicate_column, "column \"{}\" of relation \"{}\" already exists",
                            action.column.name, before.name});
    return false;
  }
  if (!before.children.empty()) {
    if (only_) throw SqlError(SqlState::invalid_table_definition, "column must be added to child tables too");
    const bool shares_identity = before.is_partitioned() && changes::partitions_share_identity.apply();
    if (!shares_identity &&
        std::ranges::count(action.column.constraints, ast::Constraint::identity, &ast::Constraint::form) != 0)
      throw SqlError(SqlState::invalid_table_definition,
                     "cannot recursively add identity column to table that has child tables");
  }
  std::vector<NotNull> not_null;
  if (changes::named_not_null.apply() && (before.is_table() || before.is_foreign()))
    list_not_null(before, action.column, not_null);
  add_column(command_, oid_, action.column);
  add_to_children(relation());
  for (const NotNull& wanted : not_null) add_not_null(command_, oid_, wanted, false);
  return true;
}

void FamilyColumns::add_to_children(const Relation& parent) {
  check_stack_depth();
  const Column& column = parent.columns.back();
  for (const Oid oid : parent.children) {
    const Relation* child = open_altered_child(command_, oid);
    if (child == nullptr) continue;
    if (const int number = child->find_column(column.name); number != 0) {
      require_same_type(*child, child->column(number), column);
      command_.change<Relation>(oid, [&](Relation& changed) { ++changed.column(number).inherited_count; });
      command_.notify({SqlState::successful_completion, R"(merging definition of column "{}" for child "{}")",
                       column.name, child->name});
    } else {
      add_inherited_column(command_, oid, parent);
      add_to_children(command_.catalog.relation(oid));
    }
  }
}

void FamilyColumns::drop(const ast::AlterAction& action) {
  const Relation& table = relation();
  if (action.lenient && table.find_column(action.name) == 0 && !is_system_column(table, action.name)) {
    return command_.skip_or_raise(
        true, {SqlState::undefined_column, "column \"{}\" of relation \"{}\" does not exist", action.name, table.name});
  }
  if (table.column(column_number(table, action.name)).inherited_count > 0)
    throw SqlError(SqlState::invalid_table_definition, "cannot drop inherited column \"{}\"", action.name);
  std::vector<catalog::Address> dropped;
  collect_dropped(table, action.name, dropped);
  remove(command_, dropped, dependents_if(action.cascade));
}

void FamilyColumns::collect_dropped(const Relation& table, std::string_view name,
                                    std::vector<catalog::Address>& dropped) {
  check_stack_depth();
  refuse_if_partition_key(table, table.find_column(name), "drop");
  if (only_) refuse_only_partitioned(table, "drop column");
  for (const Oid oid : table.children) {
    const Relation* child = open_altered_child(command_, oid);
    if (child == nullptr) continue;
    const int number = child->find_column(name);
    if (!only_ && child->column(number).inherited_count == 1 && !child->column(number).is_local) {
      collect_dropped(*child, name, dropped);
      continue;
    }
    command_.change<Relation>(oid, [&](Relation& changed) {
      disinherit(changed.column(number));
      changed.column(number).is_local |= only_;
    });
  }
  dropped.push_back({catalog::ObjectClass::relation, table.oid, table.find_column(name)});
}

void FamilyColumns::alter(const ast::AlterAction& action, LockMode mode) {
  using enum ast::AlterAction::Form;
  const Relation& table = relation();
  if (action.form == set_not_null) return ddl::set_not_null(command_, oid_, column_number(table, action.name), only_);
  if (action.form == drop_not_null && changes::named_not_null.apply()) {
    const Constraint* constraint = table.not_null_constraint(column_number(table, action.name));
    if (constraint == nullptr) return;
    alter_column(command_, oid_, action);
    return ddl::drop_constraint(command_, relation(), *constraint, only_, false);
  }
  if (action.form == add_identity || action.form == set_identity || action.form == drop_identity) {
    require_whole_identity_change(table, action.form, only_);
    alter_column(command_, oid_, action);
    return share_identity(command_, oid_);
  }
  if (action.form == set_expression) return change_generation(action);
  if (action.form == drop_not_null && only_) refuse_only_partitioned(table, "remove constraint");
  if (action.form == drop_expression) {
    if (only_ && !table.children.empty())
      throw SqlError(SqlState::feature_not_supported,
                     "ALTER TABLE / DROP EXPRESSION must be applied to child tables too");
    if (table.column(column_number(table, action.name)).inherited_count > 0)
      throw SqlError(SqlState::invalid_table_definition, "cannot drop generation expression from inherited column");
  }
  alter_column(command_, oid_, action);
  constexpr ast::AlterAction::Form shared[] = {set_default, drop_not_null, drop_expression, set_statistics,
                                               set_storage};
  if (only_ || std::ranges::count(shared, action.form) == 0) return;
  for (const Oid descendant : altered_descendants(command_, table, mode)) alter_column(command_, descendant, action);
}

void FamilyColumns::change_generation(const ast::AlterAction& action) {
  std::vector<const Relation*> tables{&relation()};
  for (const Oid descendant : only_ ? std::vector<Oid>() : altered_descendants(command_, relation()))
    tables.push_back(&command_.catalog.relation(descendant));
  for (const Relation* table : tables) set_generation(command_, table->oid, action);
  rematch_foreign_keys(command_, tables, {&action}, false);
}

void FamilyColumns::prepare_types() {
  originals_ = {&relation()};
  if (only_) return;
  for (const Oid descendant : altered_descendants(command_, relation()))
    originals_.push_back(&command_.catalog.relation(descendant));
}

void FamilyColumns::require_retypable(const Relation& table, std::string_view name, int parents) const {
  const int number = column_number(table, name);
  if (table.column(number).inherited_count > parents) {
    throw SqlError(SqlState::invalid_table_definition, "cannot alter inherited column \"{}\"{}", name,
                   table.oid == oid_ ? "" : fmt::format(" of relation \"{}\"", table.name));
  }
  refuse_if_partition_key(table, number, "alter");
  if (only_ && !table.children.empty())
    throw SqlError(SqlState::invalid_table_definition,
                   "type of inherited column \"{}\" must be changed in child tables too", name);
}

void FamilyColumns::change_types(const std::vector<const ast::AlterAction*>& actions) {
  std::set<Oid> family;
  for (const Relation* table : originals_) family.insert(table->oid);
  for (const ast::AlterAction* action : actions) {
    for (const Relation* table : originals_)
      require_retypable(command_.catalog.relation(table->oid), action->name, parents_among(*table, family));
    if (action->expr == nullptr || originals_.size() == 1) continue;
    const bound::ExprPtr value =
        bind_over(command_, *action->expr, *originals_.front(), {.use = ExpressionUse::alter_using});
    if (!reads_column(value, bound::column_number::whole_row)) continue;
    throw SqlError(SqlState::feature_not_supported, "cannot convert whole-row table reference")
        .detail("USING expression contains a whole-row table reference.");
  }
  bool keeps_values = true;
  for (const Relation* table : originals_)
    keeps_values = change_column_types(command_, *table, actions) && keeps_values;
  rematch_foreign_keys(command_, originals_, actions, keeps_values);
}

}  // namespace pgwisp::ddl
