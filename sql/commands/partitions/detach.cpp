#include "catalog/bound/substitute.h"
#include "sql/bind/partition_constraint.h"
#include "sql/commands/naming.h"
#include "sql/commands/partitions/keys_and_bounds.h"
#include "sql/commands/partitions/partitions.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/partition_identity.h"
#include "sql/commands/tables/partition_keys.h"
#include "sql/commands/triggers/cloned_triggers.h"
#include "sql/exec/row_function.h"
#include "sql/plan/implication.h"
#include "sql/plan/lower/scope.h"
#include "sql/statements/transaction_control.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

/// The partition constraint over the table's own columns, with its lists as constants; null if there is none. That of
/// a hash is left out, as it names the parent.
bound::ExprPtr constraint_as_check(Command& command, const Relation& partition) {
  bound::ExprList conditions;
  for (const Relation* table = &partition; table->is_partition;) {
    const Relation& parent = command.catalog.relation(table->partition_parent());
    bound::ExprList own;
    if (parent.partitioning->strategy != catalog::PartitionStrategy::hash)
      own = partition_conditions(*table, command.context);
    for (bound::ExprPtr& condition : own) condition = renumber_columns(condition, column_map(parent, partition));
    conditions.insert(conditions.begin(), own.begin(), own.end());
    table = &parent;
  }
  if (conditions.empty()) return nullptr;
  return bound::substitute(conjunction_of(std::move(conditions)), [&](const bound::ExprPtr& node, int) {
    if (!node->is<bound::ArrayConstructor>() || !columns_read(node).empty()) return node;
    Arena arena;
    return bound::make_constant(evaluate_once(node, command.context, arena), node->type);
  });
}

bool follows_from_constraints(Command& command, const Relation& table, const bound::ExprPtr& condition) {
  plan::Planner planner(command.context);
  const plan::TableRegisters registers = planner.new_table(catalog::StoreSet(table));
  bound::ExprList premises;
  for (int number = 1; number <= table.column_count(); ++number) {
    if (table.column(number).not_null)
      premises.push_back(
          bound::make_expr(bound::Test{.negated = true}, {oid::boolean}, {column_reference(table, number)}));
  }
  for (const Constraint& constraint : table.constraints) {
    if (constraint.check != nullptr && constraint.validated) premises.push_back(constraint.check);
  }
  for (bound::ExprPtr& premise : premises) premise = plan::lower_for_table(premise, registers, planner);
  return plan::implies(premises, plan::lower_for_table(condition, registers, planner), planner);
}

/// As in PostgreSQL, a table that is detached concurrently keeps its bounds as a check.
void keep_bounds_as_check(Command& command, const Relation& partition) {
  const bound::ExprPtr condition = constraint_as_check(command, partition);
  if (condition == nullptr || follows_from_constraints(command, partition, condition)) return;
  const std::vector<int> columns = columns_read(condition);
  const std::string name = choose_name(command, Among::constraints, partition.schema, partition.name,
                                       columns.size() == 1 ? partition.column(columns[0]).name : "", "check");
  std::vector<Oid> tables = descendants_of(command, partition, LockMode::share_update_exclusive);
  tables.insert(tables.begin(), partition.oid);
  for (const Oid table : tables) {
    command.change<Relation>(table, [&](Relation& changed) {
      const bound::ExprPtr own = renumber_columns(condition, column_map(partition, changed));
      const bool is_local = table == partition.oid;
      merge_check(command, changed,
                  {.oid = command.catalog.new_oid(),
                   .name = name,
                   .columns = columns_read(own),
                   .check = own,
                   .is_local = is_local,
                   .inherited_count = is_local ? 0 : 1});
    });
  }
}

/// The first of the two transactions of CONCURRENTLY, after which new statements on the parent pass the partition over.
void begin_detaching(Command& command, const Relation& parent, const Relation& partition) {
  if (const Oid pending = parent.partitioning->detaching; pending != oid::none) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   R"(partition "{}" already pending detach in partitioned table "{}.{}")",
                   command.catalog.relation(pending).name, command.catalog.schema_name(parent.schema), parent.name)
        .hint("Use ALTER TABLE ... DETACH PARTITION ... FINALIZE to complete the pending detach operation.");
  }
  require_unreferenced(command, partition.oid);
  keep_bounds_as_check(command, partition);
  command.change<Relation>(partition.oid, [](Relation& changed) { changed.detach_pending = true; });
  command.change<Relation>(parent.oid, [&](Relation& changed) {
    auto level = std::make_shared<catalog::Partitioning>(*changed.partitioning);
    level->detaching = partition.oid;
    changed.partitioning = std::move(level);
  });
  command.control->commit_step();
}

/// Waits for the transactions that may still reach the partition through its parent, and locks both again.
void await_readers(Command& command, Oid parent, Oid partition) {
  command.context.transaction().locks().await_holders(
      storage::LockTag::relation(command.catalog.database().oid, parent), LockMode::access_exclusive);
  command.catalog.lock_relation(parent, LockMode::share_update_exclusive);
  command.catalog.lock_relation(partition, LockMode::access_exclusive);
  const auto* table = command.catalog.find<Relation>(partition);
  if (table == nullptr || !table->detach_pending)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "the partition was removed concurrently");
}

void complete_detach(Command& command, Oid parent, Oid partition) {
  release_keys_of_partition(command, parent, partition);
  drop_cloned_triggers(command, partition);
  unlink_child(command, parent, partition);
  follow_parent_identity(command, partition);
  command.change<Relation>(parent, [&](Relation& changed) { forget_partition(changed, partition); });
  command.change<Relation>(partition, [](Relation& changed) {
    changed.partition_bound = nullptr;
    changed.detach_pending = false;
  });
}

}  // namespace

void refuse_if_detaching(const Relation& table) {
  if (!table.detach_pending) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "cannot alter partition \"{}\" with an incomplete detach",
                 table.name)
      .hint("Use ALTER TABLE ... DETACH PARTITION ... FINALIZE to complete the pending detach operation.");
}

void detach_partition(Command& command, Oid parent_oid, const ast::AlterAction& action) {
  const auto refusal = [](const std::string& message) {
    return SqlError(SqlState::object_not_in_prerequisite_state, "{}", message);
  };
  const bool finalizes = action.form == ast::AlterAction::finalize_detach;
  const Relation& parent = command.catalog.relation(parent_oid);
  if (action.concurrently) command.context.require_no_transaction_block("ALTER TABLE ... DETACH CONCURRENTLY");
  require_partitioned(parent);
  if (const Oid fallback = parent.partitioning->default_partition; fallback != oid::none && !finalizes) {
    if (action.concurrently) throw refusal("cannot detach partitions concurrently when a default partition exists");
    command.catalog.lock_relation(fallback, LockMode::access_exclusive);
  }
  const Relation& partition = command.catalog.open_relation(
      catalog::QualifiedName{action.partition.database, action.partition.schema, action.partition.name},
      action.concurrently ? LockMode::share_update_exclusive : LockMode::access_exclusive);
  const Oid partition_oid = partition.oid;
  if (partition.partition_parent() != parent_oid) {
    throw SqlError(SqlState::undefined_table, R"(relation "{}" is not a partition of relation "{}")", partition.name,
                   parent.name);
  }
  if (action.concurrently) {
    begin_detaching(command, parent, partition);
    await_readers(command, parent_oid, partition_oid);
  } else if (finalizes && !partition.detach_pending) {
    throw refusal(fmt::format("cannot complete detaching partition \"{}\"", partition.name))
        .detail("There's no pending concurrent detach.");
  } else if (finalizes) {
    await_readers(command, parent_oid, partition_oid);
  } else if (partition.detach_pending) {
    throw refusal(fmt::format("cannot detach partition \"{}\"", partition.name))
        .detail("The partition is being detached concurrently or has an unfinished detach.");
  }
  complete_detach(command, parent_oid, partition_oid);
}

}  // namespace pgwisp::ddl
