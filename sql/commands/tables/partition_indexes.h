#pragma once

#include "sql/commands/tables/indexes.h"

/// An index of a partitioned table has no entries. Its children are one index of each partition, and it is valid once
/// it has them all.
namespace pgwisp::ddl {

/// Raises 0A000 for a unique or exclusion index of a partitioned table, unless equal keys always fall in one partition.
void require_partition_key_among(const Command& command, const Relation& table, const NewIndex& index);
/// Gives a new index its part in each partition: an index like it that is there already, or else a copy.
void extend_index_to_partitions(Command& command, Oid index);
/// The same for each of the parent's indexes and a new partition.
void extend_indexes_to_partition(Command& command, Oid parent, Oid partition);
/// Makes the partition's parts of indexes and keys its own.
void release_indexes_of_partition(Command& command, Oid partition);
/// ALTER INDEX ... ATTACH PARTITION.
void attach_index(Command& command, Oid parent, const syntax::QualifiedName& part);

}  // namespace pgwisp::ddl
