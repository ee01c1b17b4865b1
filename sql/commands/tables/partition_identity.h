#pragma once

#include "sql/commands/command.h"

/// Where `changes::partitions_share_identity` applies, a partition's columns draw on the sequences of its root's
/// identity columns. In other versions these do nothing.
namespace pgwisp::ddl {

/// Raises 42P16 for an action on the identity of a partition, or of a partitioned table without its partitions.
void require_whole_identity_change(const Relation& table, ast::AlterAction::Form form, bool only);
/// Makes the identity columns of a table, and of all under it, those of its parent: none once it is no partition.
void follow_parent_identity(Command& command, Oid table);
/// The same for each partition of a table.
void share_identity(Command& command, Oid table);
/// For one column, whatever the version.
void copy_identity(const Column& model, Column& column);

}  // namespace pgwisp::ddl
