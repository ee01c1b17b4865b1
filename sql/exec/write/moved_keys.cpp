#include "sql/exec/write/moved_keys.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/after_queue.h"

namespace pgwisp {
namespace {

using catalog::Relation;

Datum value_named(const PartitionRow& version, std::string_view column) {
  return column_value({&version.table}, version.row, version.table.find_column(column) - 1);
}

/// The row may leave such a table, and for its keys that is neither an update nor a delete.
void refuse_keys_between(const Relation& updated, const Relation& partition, const catalog::Transaction& catalog) {
  for (Oid oid = partition.partition_parent(); oid != updated.oid; oid = catalog.relation(oid).partition_parent()) {
    const Relation& ancestor = catalog.relation(oid);
    for (const auto& [holder, constraint] : ancestor.referenced_by) {
      const catalog::Constraint& key = *catalog.relation(holder).find_constraint(constraint);
      if (key.parent != oid::none || !key.enforced) continue;
      throw SqlError(SqlState::feature_not_supported,
                     "cannot move tuple across partitions when a non-root ancestor of the source partition is directly "
                     "referenced in a foreign key")
          .detail(R"(A foreign key points to ancestor "{}" but not the root ancestor "{}".)", ancestor.name,
                  updated.name)
          .hint("Consider defining the foreign key on table \"{}\".", updated.name);
    }
  }
}

}  // namespace

void queue_actions_for_move(const Relation& updated, const PartitionRow& from, const PartitionRow& to,
                            StatementContext& context) {
  if (from.table.referenced_by.empty()) return;
  const catalog::Transaction& catalog = context.catalog();
  refuse_keys_between(updated, from.table, catalog);
  for (const auto& [holder, constraint] : updated.referenced_by) {
    const catalog::Constraint& key = *catalog.relation(holder).find_constraint(constraint);
    const catalog::ForeignKey& reference = key.references;
    const auto role = to.row ? catalog::KeyTrigger::update_action : catalog::KeyTrigger::delete_action;
    const auto was_null = [&](int column) { return value_named(from, updated.column(column).name).is_null(); };
    if (!key.enforced || !reference.has_actions() || !fires(reference.triggers[role].firing, context) ||
        std::ranges::any_of(reference.columns, was_null))
      continue;
    const bool can_wait = (to.row ? reference.on_update : reference.on_delete) == catalog::ReferentialAction::no_action;
    context.after_queue().add({.kind = AfterEvent::Kind::referenced_row_moved,
                               .deferrable = can_wait && key.deferrable,
                               .initially_deferred = key.initially_deferred,
                               .written_table = from.table.oid,
                               .table = holder,
                               .constraint = key.oid,
                               .row = from.row.id,
                               .new_row = to.row.id,
                               .new_table = to.table.oid});
  }
}

}  // namespace pgwisp
