#pragma once

#include "catalog/objects/partition.h"
#include "sql/commands/command.h"

/// What the keys of partitioned tables mean for their partitions. As in PostgreSQL, a foreign key has a part on each
/// referencing partition, which checks its rows, and on the referencing table a part for each referenced partition,
/// which acts when rows of that one change.
namespace pgwisp::ddl {

/// Empty unless the table is partitioned.
std::span<const catalog::PartitionKey> partition_key_of(const Relation& table);

/// Gives a partition that has just been linked its parts of the parent's indexes and of the foreign keys from and to
/// the parent, and validates its rows.
void extend_keys_to_partition(Command& command, Oid parent, Oid partition);
/// The reverse, before it is unlinked. Raises 23503 if any of its rows is referenced through the parent.
void release_keys_of_partition(Command& command, Oid parent, Oid partition);
/// Just that check.
void require_unreferenced(Command& command, Oid partition);
/// Gives a foreign key that has just been stored its parts on both sides.
void extend_foreign_key(Command& command, Oid table, const Constraint& key);

/// Stores a foreign key on the referencing table, and notes it on the referenced one.
void store_foreign_key(Command& command, Oid table, const Constraint& key);
/// Turns a partition's part of a constraint into a constraint of its own.
void make_independent(Constraint& part);
/// VALIDATE CONSTRAINT, on a foreign key and its parts.
void validate_key_parts(Command& command, Oid table, Oid key);

}  // namespace pgwisp::ddl
