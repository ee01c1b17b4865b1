#include "sql/commands/tables/alter_constraint.h"

#include "catalog/objects/inheritance.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/not_null.h"
#include "sql/commands/tables/partition_keys.h"

namespace pgwisp::ddl {
namespace {

SqlError wrong_constraint(const Relation& table, const Constraint& constraint, std::string_view kind) {
  return {SqlState::wrong_object_type, R"(constraint "{}" of relation "{}" is not a {} constraint)", constraint.name,
          table.name, kind};
}

void require_underived(const Command& command, const Relation& table, const Constraint& key) {
  if (key.parent == oid::none) return;
  const Relation* holder = &table;
  const Constraint* root = &key;
  while (root->parent != oid::none) {
    holder = command.catalog.objects().find_holder(root->parent)->as<Relation>();
    root = holder->find_constraint(root->parent);
  }
  const SqlState state =
      changes::constraint_alterations.apply() ? SqlState::object_not_in_prerequisite_state : SqlState::internal_error;
  throw SqlError(state, R"(cannot alter constraint "{}" on relation "{}")", key.name, table.name)
      .detail(R"(Constraint "{}" is derived from constraint "{}" of relation "{}".)", key.name, root->name,
              holder->name)
      .hint("You may alter the constraint it derives from{} instead.",
            changes::constraint_alterations.apply() ? "" : ",");
}

/// It is as if the key's triggers were dropped, or made anew.
void set_enforced(Command& command, Oid holder, const Constraint& part, bool enforced) {
  command.require_idle(command.catalog.open_relation(part.references.table, LockMode::share_row_exclusive),
                       "ALTER TABLE");
  for (const Oid table : {holder, part.references.table})
    command.change<Relation>(table, [](Relation& changed) { changed.has_had_triggers = true; });
  change_constraint(command, holder, part.oid, [&](Constraint& changed) {
    changed.enforced = enforced;
    changed.validated = false;
    for (catalog::KeyTrigger& trigger : changed.references.triggers) {
      if (trigger.oid != oid::none) trigger = {command.catalog.new_oid()};
    }
  });
}

void alter_foreign_key(Command& command, const Relation& table, const Constraint& key, const ast::Constraint& written) {
  require_underived(command, table, key);
  const bool switches = written.sets_enforcement && written.enforced != key.enforced;
  std::vector<catalog::HeldConstraint> parts = derived_constraints(command.catalog, {table.oid, key.oid});
  parts.insert(parts.begin(), {table.oid, key.oid});
  for (const auto& [oid, constraint] : parts) {
    const Relation& holder = command.catalog.open_relation(oid, LockMode::access_exclusive);
    if (switches) {
      command.require_idle(holder, "ALTER TABLE");
      set_enforced(command, oid, *holder.find_constraint(constraint), written.enforced);
    }
    if (!written.sets_deferrability && changes::constraint_alterations.apply()) continue;
    change_constraint(command, oid, constraint, [&](Constraint& changed) {
      changed.deferrable = written.deferrable;
      changed.initially_deferred = written.initially_deferred;
    });
  }
  if (switches && written.enforced) validate_key_parts(command, table.oid, key.oid);
}

}  // namespace

void alter_constraint(Command& command, const Relation& table, const ast::Constraint& written, bool only) {
  const bool is_selective = changes::constraint_alterations.apply();
  if (written.sets_inheritance && !is_selective)
    throw SqlError(SqlState::feature_not_supported, "FOREIGN KEY constraints cannot be marked NO INHERIT");
  if (is_selective && only && table.is_partitioned()) {
    throw SqlError(SqlState::invalid_table_definition, "constraint must be altered in child tables too")
        .hint("Do not specify the ONLY keyword.");
  }
  const Constraint& constraint = constraint_named(table, written.name);
  const bool is_foreign_key = constraint.kind == ConstraintKind::foreign_key;
  if (!is_foreign_key && (written.sets_deferrability || !is_selective))
    throw wrong_constraint(table, constraint, "foreign key");
  if (!is_foreign_key && written.sets_enforcement)
    throw SqlError(SqlState::wrong_object_type, R"(cannot alter enforceability of constraint "{}" of relation "{}")",
                   constraint.name, table.name);
  if (written.sets_inheritance) {
    if (constraint.kind != ConstraintKind::not_null) throw wrong_constraint(table, constraint, "not-null");
    change_inheritability(command, table, constraint, written.no_inherit);
  } else if (is_foreign_key) {
    alter_foreign_key(command, table, constraint, written);
  }
}

void validate_constraint(Command& command, const Relation& table, const Constraint& constraint, bool only) {
  const bool is_foreign_key = constraint.kind == ConstraintKind::foreign_key;
  if (!is_foreign_key && constraint.kind != ConstraintKind::check && constraint.kind != ConstraintKind::not_null) {
    if (!changes::constraint_alterations.apply()) throw wrong_constraint(table, constraint, "foreign key or check");
    throw SqlError(SqlState::wrong_object_type, R"(cannot validate constraint "{}" of relation "{}")", constraint.name,
                   table.name)
        .detail("This operation is not supported for this type of constraint.");
  }
  if (!constraint.enforced)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "cannot validate NOT ENFORCED constraint");
  if (constraint.validated) return;
  if (is_foreign_key) return validate_key_parts(command, table.oid, constraint.oid);
  validate_in_family(command, table.oid, constraint, only);
}

void drop_constraint(Command& command, const Relation& table, const Constraint& constraint, bool only, bool cascade) {
  if (constraint.inherited_count > 0) {
    throw SqlError(SqlState::invalid_table_definition, R"(cannot drop inherited constraint "{}" of relation "{}")",
                   constraint.name, table.name);
  }
  if (constraint.check || constraint.kind == ConstraintKind::not_null)
    return drop_in_family(command, table, constraint, only);
  if (table.is_partitioned()) altered_descendants(command, table);
  if (constraint.kind == ConstraintKind::foreign_key)
    command.require_idle(command.catalog.relation(constraint.references.table), "ALTER TABLE");
  remove(command, {{catalog::ObjectClass::constraint, constraint.oid}}, dependents_if(cascade));
}

}  // namespace pgwisp::ddl
