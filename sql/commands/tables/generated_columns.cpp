#include "sql/commands/tables/generated_columns.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/objects/routine.h"
#include "catalog/objects/statistics.h"
#include "runtime/interrupts.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/rewrites.h"
#include "sql/commands/tables/stored_uses.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

SqlError not_built_in(const std::string& message, std::string_view kind) {
  return SqlError(SqlState::feature_not_supported, "{}", message)
      .detail("Virtual generated columns that make use of user-defined {}s are not yet supported.", kind);
}

bool is_users_type(const Command& command, Oid type) {
  return type >= oid::first_user_object || !command.catalog.type(type).extension.empty();
}

/// Whoever reads the column would run the user's code.
void require_only_built_ins(const Command& command, const bound::Expr& expr) {
  bound::contains(expr, [&](const bound::Expr& node) {
    const auto* call = node.as<bound::Call>();
    const auto* comparison = node.as<bound::ArrayCompare>();
    if (call != nullptr || comparison != nullptr) {
      const catalog::Routine& function =
          command.catalog.routine(call != nullptr ? call->function : comparison->function);
      if (!function.is_system() || !function.extension.empty())
        throw not_built_in("generation expression uses user-defined function", "function");
    }
    if (is_users_type(command, node.type.oid))
      throw not_built_in("generation expression uses user-defined type", "type");
    return false;
  });
}

void require_replaceable_virtual(const Command& command, const Relation& table, const Column& column) {
  if (std::ranges::count(table.constraints, ConstraintKind::check, &Constraint::kind) != 0)
    throw refusal_for_virtual(table, column, "SET EXPRESSION", " in tables with check constraints");
  if (std::ranges::count(command.catalog.objects().dependents(table.oid), ObjectKind::published_table,
                         &Object::object_kind) != 0)
    throw refusal_for_virtual(table, column, "SET EXPRESSION", " in tables that are part of a publication");
}

void recompute_column(Command& command, const Relation& table, int column) {
  bound::ExprList values = stored_values(table);
  values[column - 1] = table.column(column).default_value;
  replace_rows(command, table.oid, rewrite_table(command.context, table, values));
  show_rewrite(command, table.oid);
  note_rewrite(command, table.oid, RewriteReason::column_default);
}

void forget_statistics(Relation& table, int column) {
  if (table.statistics == nullptr) return;
  auto kept = std::make_shared<catalog::TableStatistics>(*table.statistics);
  std::erase_if(kept->columns, [&](const catalog::ColumnStatistics& found) { return found.column == column; });
  table.statistics = std::move(kept);
}

}  // namespace

bound::ExprPtr bind_generation(Command& command, const syntax::Expr& expr, const Relation& table,
                               const Column& column) {
  bound::ExprPtr value = bind_over(
      command, expr, table, {.use = ExpressionUse::generated_column, .type = column.type, .column = column.name});
  for (const int number : columns_read(value)) {
    if (number == bound::column_number::whole_row)
      throw SqlError(SqlState::invalid_object_definition,
                     "cannot use whole-row variable in column generation expression");
    if (number > 0 && table.column(number).generated) {
      throw SqlError(SqlState::invalid_object_definition,
                     "cannot use generated column \"{}\" in column generation expression", table.column(number).name)
          .detail("A generated column cannot reference another generated column.");
    }
  }
  if (column.is_virtual) require_only_built_ins(command, *value);
  return value;
}

void require_type_for_virtual(const Command& command, const Column& column) {
  if (!column.is_virtual) return;
  for (Oid oid = column.type.oid; oid != oid::none; oid = command.catalog.type(oid).element) {
    if (command.catalog.type(oid).kind == TypeKind::domain)
      throw SqlError(SqlState::feature_not_supported, "virtual generated column \"{}\" cannot have a domain type",
                     column.name);
  }
  if (is_users_type(command, column.type.oid))
    throw not_built_in(fmt::format("virtual generated column \"{}\" cannot have a user-defined type", column.name),
                       "type");
}

void refuse_virtual_columns(const Relation& table, const std::vector<int>& columns, std::string_view what) {
  if (std::ranges::any_of(columns, [&](int number) { return number > 0 && table.column(number).is_virtual; }))
    throw SqlError(SqlState::feature_not_supported, "{} on virtual generated columns are not supported", what);
}

SqlError refusal_for_virtual(const Relation& table, const Column& column, std::string_view action,
                             std::string_view where) {
  return SqlError(SqlState::feature_not_supported, "ALTER TABLE / {} is not supported for virtual generated columns{}",
                  action, where)
      .detail(R"(Column "{}" of relation "{}" is a virtual generated column.)", column.name, table.name);
}

void require_same_generation_kind(SqlState state, const Column& of_parent, bool is_virtual) {
  if (of_parent.is_virtual == is_virtual) return;
  throw SqlError(state, "column \"{}\" inherits from generated column of different kind", of_parent.name)
      .detail("Parent column is {}, child column is {}.", is_virtual ? "STORED" : "VIRTUAL",
              is_virtual ? "VIRTUAL" : "STORED");
}

void require_generation_fits(const Column& inherited, const Column& own, const ast::ColumnDefinition* written) {
  const bool may_override = changes::own_generation_in_children.apply();
  if (own.generated && inherited.generated != may_override) {
    throw SqlError(SqlState::invalid_column_definition, "child column \"{}\" specifies generation expression", own.name)
        .hint("{}", may_override ? "A child table column cannot be generated unless its parent column is."
                                 : "Omit the generation expression in the definition of the child table column to "
                                   "inherit the generation expression from the parent table.");
  }
  if (!inherited.generated) return;
  if (own.generated) require_same_generation_kind(SqlState::invalid_column_definition, inherited, own.is_virtual);
  if (written == nullptr) return;
  const auto has = [&](ast::Constraint::Form form) {
    return std::ranges::count(written->constraints, form, &ast::Constraint::form) != 0;
  };
  const bool has_default = has(ast::Constraint::default_value) || is_serial(*written);
  if (has_default || has(ast::Constraint::identity)) {
    throw SqlError(SqlState::invalid_column_definition, "column \"{}\" inherits from generated column but specifies {}",
                   own.name, has_default ? "default" : "identity");
  }
}

void set_generation(Command& command, Oid oid, const ast::AlterAction& action) {
  const Relation& before = command.catalog.relation(oid);
  const int number = column_number(before, action.name);
  const Column& column = before.column(number);
  if (!column.generated)
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   R"(column "{}" of relation "{}" is not a generated column)", column.name, before.name);
  if (column.is_virtual) require_replaceable_virtual(command, before, column);
  const Relation& described = command.change<Relation>(oid, [&](Relation& changed) {
    set_default(command, changed.column(number), bind_generation(command, *action.expr, before, column));
    forget_statistics(changed, number);
  });
  if (!column.is_virtual) require_row_type_unused(command, before);
  if (before.is_partitioned() || before.is_foreign()) return;
  if (!column.is_virtual) recompute_column(command, described, number);
  const Relation& table = command.catalog.relation(oid);
  if (column.not_null) validate_not_null(command.context, table, number, Checks::doubted);
  for (const Constraint& constraint : table.constraints) {
    const bool reads_it =
        reads_column(constraint.check, number) || reads_column(constraint.check, bound::column_number::whole_row);
    if (reads_it && constraint.validated) validate_check(command.context, table, constraint);
  }
}

}  // namespace pgwisp::ddl
