#include "sql/exec/write/write_plan.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/write/table_oid.h"

namespace pgwisp {
namespace {

void plan_columns(WritePlan& plan, StatementContext& context) {
  bound::ExprList generated;
  for (int number = 1; number <= plan.table->column_count(); ++number) {
    const catalog::Column& column = plan.table->column(number);
    if (column.dropped) continue;
    if (!column.is_virtual && plan.table->refuses_null(number)) plan.not_null_columns.push_back(number);
    if (column.generated) {
      plan.generated_columns.push_back(number);
      generated.push_back(column.is_virtual ? bound::make_constant(Datum::null(), column.type)
                                            : with_table_oid(column.default_value, plan.table->oid));
    }
  }
  if (!generated.empty()) plan.generate = plan_row_function(generated, context);
}

void plan_constraints(WritePlan& plan, StatementContext& context) {
  for (int number = 1; number <= plan.table->column_count(); ++number) {
    if (!plan.table->column(number).is_virtual || !plan.table->refuses_null(number)) continue;
    const bound::ExprPtr check = virtual_not_null(*plan.table, number);
    plan.checks.push_back({plan.table->not_null_constraint(number), plan_row_function({&check, 1}, context)});
  }
  const std::ptrdiff_t first_check = std::ssize(plan.checks);
  for (const catalog::Constraint& constraint : plan.table->constraints) {
    if (!constraint.enforced) continue;
    if (constraint.kind == catalog::ConstraintKind::check) {
      const bound::ExprPtr check = over_stored_row(constraint.check, *plan.table);
      plan.checks.push_back({&constraint, plan_row_function({&check, 1}, context)});
    } else if (constraint.references.has_checks()) {
      plan.outgoing.push_back(&constraint);
    }
  }
  std::ranges::sort(plan.checks.begin() + first_check, plan.checks.end(), {},
                    [](const WritePlan::Check& check) { return std::string_view(check.constraint->name); });
  plan.incoming.reserve(plan.table->referenced_by.size());
  for (const catalog::IncomingKey& key : plan.table->referenced_by) {
    const catalog::Constraint* constraint = context.catalog().relation(key.table).find_constraint(key.constraint);
    if (constraint->enforced && constraint->references.has_actions()) plan.incoming.push_back({key.table, constraint});
  }
}

void plan_indexes(WritePlan& plan, StatementContext& context) {
  for (const Oid oid : plan.table->indexes) {
    const catalog::Relation& index = context.catalog().relation(oid);
    if (index.store == storage::no_store) continue;
    const bool is_key = index.index.unique || index.index.without_overlaps;
    if (!plan.indexes.emplace_back(index, context).is_plain() || !is_key) continue;
    for (const catalog::IndexKey& key : index.index.keys) {
      if (std::ranges::count(plan.key_columns, key.column) == 0) plan.key_columns.push_back(key.column);
    }
  }
}

}  // namespace

std::shared_ptr<const WritePlan> plan_writes(const catalog::Relation& table, StatementContext& context) {
  auto plan = std::make_shared<WritePlan>();
  plan->table = &table;
  plan_columns(*plan, context);
  plan_constraints(*plan, context);
  plan_indexes(*plan, context);
  return plan;
}

storage::RowLockMode update_lock_mode(const WritePlan& plan, std::span<const int> columns) {
  const auto is_assigned = [&](int key) {
    return std::ranges::count(columns, key) > 0 || plan.table->column(key).generated;
  };
  return std::ranges::any_of(plan.key_columns, is_assigned) ? storage::RowLockMode::update
                                                            : storage::RowLockMode::no_key_update;
}

}  // namespace pgwisp
