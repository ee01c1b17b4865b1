#include "sql/commands/tables/checks.h"

#include "runtime/interrupts.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/not_null.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

Constraint bind_check(Command& command, const Relation& table, const ast::Constraint& written, bool is_new_table) {
  Constraint check{.oid = command.catalog.new_oid(),
                   .name = std::string(written.name),
                   .check = bind_over(command, *written.expr, table, {.use = ExpressionUse::check_constraint}),
                   .no_inherit = written.no_inherit,
                   .validated = written.enforced && (is_new_table || !written.not_valid),
                   .enforced = written.enforced};
  check.columns = columns_read(check.check);
  if (check.name.empty()) {
    const int only = check.columns.size() == 1 ? check.columns.front() : 0;
    const std::string_view column = only > 0 ? std::string_view(table.column(only).name) : only < 0 ? "tableoid" : "";
    check.name = choose_name(command, Among::constraints, table.schema, table.name, column, "check", &table);
  }
  return check;
}

/// Each child binds the text again, for its own columns.
void add_to_family(Command& command, Oid oid, ast::Constraint written, bool only, bool is_inherited,
                   std::vector<catalog::HeldConstraint>& added) {
  check_stack_depth();
  Constraint check = bind_check(command, command.catalog.relation(oid), written, false);
  check.is_local = !is_inherited;
  check.inherited_count = is_inherited ? 1 : 0;
  const Constraint* earlier = command.catalog.relation(oid).find_constraint(check.name);
  bool is_new = false;
  const Relation& table =
      command.change<Relation>(oid, [&](Relation& changed) { is_new = merge_check(command, changed, check); });
  if (!is_new && !earlier->enforced && check.enforced) added.push_back({oid, earlier->oid});
  if (!is_new) return;
  if (only && !check.no_inherit && !table.children.empty())
    throw SqlError(SqlState::invalid_table_definition, "constraint must be added to child tables too");
  added.push_back({oid, check.oid});
  if (check.no_inherit) return;
  written.name = check.name;
  for (const Oid child : table.children) {
    if (open_altered_child(command, child) != nullptr) add_to_family(command, child, written, false, true, added);
  }
}

const Constraint& inherited_form(const Relation& child, const Relation& table, const Constraint& constraint) {
  const Constraint* own = counterpart(child, table, constraint);
  return own != nullptr ? *own : constraint_named(child, constraint.name);
}

}  // namespace

void add_checks(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints, Adding adding) {
  std::vector<const ast::Constraint*> checks = constraints;
  std::erase_if(checks, [](const ast::Constraint* one) { return one->form != ast::Constraint::check; });
  if (adding != Adding::to_new_table) {
    std::vector<catalog::HeldConstraint> added;
    for (const ast::Constraint* check : checks)
      add_to_family(command, table, *check, adding == Adding::to_table_only, false, added);
    for (const auto& [holder, oid] : added) {
      const Relation& member = command.catalog.relation(holder);
      if (const Constraint& check = *member.find_constraint(oid); check.validated)
        validate_check(command.context, member, check);
    }
  } else if (!checks.empty()) {
    command.change<Relation>(table, [&](Relation& changed) {
      std::set<std::string> names;
      for (const ast::Constraint* written : checks) {
        Constraint check = bind_check(command, changed, *written, true);
        if (!names.insert(check.name).second)
          throw SqlError(SqlState::duplicate_object, "check constraint \"{}\" already exists", check.name);
        const Constraint* inherited = changed.find_constraint(check.name);
        // A new partition may repeat its parent's check, which stays its parent's.
        if (changed.is_partition && inherited != nullptr) check.is_local = false;
        merge_check(command, changed, std::move(check));
      }
    });
  }
}

bool merge_check(Command& command, Relation& table, Constraint check) {
  const bool is_own = check.inherited_count == 0;
  const auto same = std::ranges::find(table.constraints, check.name, &Constraint::name);
  if (same == table.constraints.end()) {
    if (check.no_inherit && table.is_partitioned())
      throw SqlError(SqlState::invalid_table_definition, "cannot add NO INHERIT constraint to partitioned table \"{}\"",
                     table.name);
    table.constraints.push_back(std::move(check));
    return true;
  }
  const bool may_merge = !check.is_local || (!same->is_local && !table.is_partition);
  if (!may_merge || same->kind != ConstraintKind::check || !bound::equal(*same->check, *check.check))
    require_free_constraint_name(table, check.name);
  const auto conflict = [&](std::string_view kind) {
    return SqlError(SqlState::invalid_object_definition,
                    R"(constraint "{}" conflicts with {} constraint on relation "{}")", check.name, kind, table.name);
  };
  if (same->no_inherit) throw conflict("non-inherited");
  if (check.no_inherit) throw conflict("inherited");
  if (check.validated && same->enforced && !same->validated) throw conflict("NOT VALID");
  // A child may enforce what its parent does not, but not the other way round.
  if (check.enforced != same->enforced && check.enforced != is_own) throw conflict("NOT ENFORCED");
  command.notify({SqlState::successful_completion, "merging constraint \"{}\" with inherited definition", check.name});
  same->is_local = !table.is_partition && (same->is_local || check.is_local);
  same->inherited_count = table.is_partition ? 1 : same->inherited_count + check.inherited_count;
  if (check.enforced && !same->enforced) same->enforced = same->validated = true;
  if (!check.comment.empty()) same->comment = std::move(check.comment);
  return false;
}

void validate_in_family(Command& command, Oid table_oid, const Constraint& constraint, bool only) {
  const Relation& table = command.catalog.relation(table_oid);
  std::vector<Oid> tables;
  if (!constraint.no_inherit) tables = altered_descendants(command, table, LockMode::share_update_exclusive);
  if (only && !tables.empty())
    throw SqlError(SqlState::invalid_table_definition, "constraint must be validated on child tables too");
  tables.insert(tables.begin(), table_oid);
  for (const Oid oid : tables) {
    const Relation& member = command.catalog.relation(oid);
    const Constraint& own = inherited_form(member, table, constraint);
    if (own.validated) continue;
    if (own.check) {
      validate_check(command.context, member, own);
    } else {
      validate_not_null(command.context, member, own.columns.front());
      command.change<Relation>(oid, [&](Relation& changed) { changed.column(own.columns.front()).not_null = true; });
    }
    change_constraint(command, oid, own.oid, [](Constraint& changed) { changed.validated = true; });
  }
}

void drop_in_family(Command& command, const Relation& table, const Constraint& constraint, bool only) {
  check_stack_depth();
  if (constraint.kind == ConstraintKind::not_null) {
    const int column = constraint.columns.front();
    require_nullable_in_keys(command, table, column);
    if (table.column(column).identity != catalog::Identity::none)
      throw SqlError(SqlState::object_not_in_prerequisite_state,
                     R"(column "{}" of relation "{}" is an identity column)", table.column(column).name, table.name);
  }
  remove(command, {{catalog::ObjectClass::constraint, constraint.oid}}, Dependents::refuse);
  if (constraint.no_inherit) return;
  if (only && !changes::partitions_keep_constraints.apply()) refuse_only_partitioned(table, "remove constraint");
  for (const Oid child_oid : table.children) {
    const Relation* child = open_altered_child(command, child_oid);
    if (child == nullptr) continue;
    const Constraint& own = inherited_form(*child, table, constraint);
    if (!only && own.inherited_count == 1 && !own.is_local) {
      drop_in_family(command, *child, own, false);
    } else {
      change_constraint(command, child_oid, own.oid, disinherit<Constraint>);
    }
  }
}

}  // namespace pgwisp::ddl
