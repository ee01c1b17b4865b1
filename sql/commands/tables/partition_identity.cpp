#include "sql/commands/tables/partition_identity.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/inheritance.h"

namespace pgwisp::ddl {

void require_whole_identity_change(const Relation& table, ast::AlterAction::Form form, bool only) {
  if (!changes::partitions_share_identity.apply()) return;
  const std::string_view action = form == ast::AlterAction::add_identity   ? "add identity to a column"
                                  : form == ast::AlterAction::set_identity ? "change identity column"
                                                                           : "drop identity from a column";
  if (table.is_partitioned() && only) {
    throw SqlError(SqlState::invalid_table_definition, "cannot {} of only the partitioned table", action)
        .hint("Do not specify the ONLY keyword.");
  }
  if (table.is_partition) throw SqlError(SqlState::invalid_table_definition, "cannot {} of a partition", action);
}

void follow_parent_identity(Command& command, Oid oid) {
  if (!changes::partitions_share_identity.apply()) return;
  check_stack_depth();
  const Relation& table = command.catalog.relation(oid);
  const Relation* parent = table.is_partition ? &command.catalog.relation(table.partition_parent()) : nullptr;
  const Column plain;
  const auto model_of = [&](const Column& column) -> const Column& {
    return parent != nullptr && !column.dropped ? parent->column(parent->find_column(column.name)) : plain;
  };
  const auto has_identity = [](const Column& column) { return column.identity != catalog::Identity::none; };
  if (std::ranges::none_of(table.columns, has_identity) &&
      (parent == nullptr || std::ranges::none_of(parent->columns, has_identity)))
    return;
  command.change<Relation>(oid, [&](Relation& changed) {
    for (Column& column : changed.columns) {
      if (has_identity(column) || has_identity(model_of(column))) copy_identity(model_of(column), column);
    }
  });
  share_identity(command, oid);
}

void share_identity(Command& command, Oid oid) {
  const Relation& table = command.catalog.relation(oid);
  if (!changes::partitions_share_identity.apply() || !table.is_partitioned()) return;
  for (const Oid partition : table.children) {
    if (open_altered_child(command, partition) != nullptr) follow_parent_identity(command, partition);
  }
}

void copy_identity(const Column& model, Column& column) {
  column.identity = model.identity;
  column.identity_sequence = model.identity_sequence;
  column.default_value = model.identity != catalog::Identity::none ? model.default_value : nullptr;
  column.default_oid = oid::none;
}

}  // namespace pgwisp::ddl
