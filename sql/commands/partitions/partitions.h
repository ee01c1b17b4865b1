#pragma once

#include "sql/commands/command.h"

/// Making tables partitioned, and giving them partitions or taking those away.
namespace pgwisp::ddl {

/// Gives a new table, which is linked to its parent if it has one, what PARTITION BY and FOR VALUES say.
void complete_partitioning(Command& command, Oid table, const ast::CreateTable& statement);

void attach_partition(Command& command, Oid parent, const ast::AlterAction& action);
/// Also with CONCURRENTLY, which commits on the way, and with FINALIZE.
void detach_partition(Command& command, Oid parent, const ast::AlterAction& action);

/// Raises 55000 for a partition whose concurrent detach has not been completed.
void refuse_if_detaching(const Relation& table);
/// Raises 42P17 unless the table is partitioned.
void require_partitioned(const Relation& table);

}  // namespace pgwisp::ddl
